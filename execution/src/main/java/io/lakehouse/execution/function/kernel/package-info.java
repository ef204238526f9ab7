/** The interface of scalar kernels, and the parts from which they are built. */
@NullMarked
package io.lakehouse.execution.function.kernel;

import org.jspecify.annotations.NullMarked;
