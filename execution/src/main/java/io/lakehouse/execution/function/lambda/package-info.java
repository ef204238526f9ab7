/** The functions that take an expression to evaluate: lambdas over arrays and maps, and {@code try}. */
@NullMarked
package io.lakehouse.execution.function.lambda;

import org.jspecify.annotations.NullMarked;
