/** CAST and TRY_CAST between every pair of types that allows it. */
@NullMarked
package io.lakehouse.execution.function.cast;

import org.jspecify.annotations.NullMarked;
