/** Functions that make, search and change arrays, maps and rows. */
@NullMarked
package io.lakehouse.execution.function.collection;

import org.jspecify.annotations.NullMarked;
