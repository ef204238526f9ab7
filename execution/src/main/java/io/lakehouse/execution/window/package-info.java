/** Window functions, evaluated page by page over sorted rows, so that a partition need not fit in memory. */
@NullMarked
package io.lakehouse.execution.window;

import org.jspecify.annotations.NullMarked;
