/** The definitions of the aggregate functions. */
@NullMarked
package io.lakehouse.execution.function.aggregate;

import org.jspecify.annotations.NullMarked;
