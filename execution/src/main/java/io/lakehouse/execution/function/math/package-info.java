/** Mathematical and bitwise functions. */
@NullMarked
package io.lakehouse.execution.function.math;

import org.jspecify.annotations.NullMarked;
