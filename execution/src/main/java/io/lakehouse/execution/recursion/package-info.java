/** Recursive queries. */
@NullMarked
package io.lakehouse.execution.recursion;

import org.jspecify.annotations.NullMarked;
