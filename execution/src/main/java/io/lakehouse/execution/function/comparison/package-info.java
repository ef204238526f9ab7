/** Comparisons, IN lists, and the functions that choose among their arguments. */
@NullMarked
package io.lakehouse.execution.function.comparison;

import org.jspecify.annotations.NullMarked;
