/** The list of all scalar functions and operators. */
@NullMarked
package io.lakehouse.execution.function.scalar;

import org.jspecify.annotations.NullMarked;
