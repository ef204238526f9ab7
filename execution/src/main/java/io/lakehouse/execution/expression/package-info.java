/** Scalar expressions as immutable trees. */
@NullMarked
package io.lakehouse.execution.expression;

import org.jspecify.annotations.NullMarked;
