/** Buffered rows that move to temporary files when memory is short. */
@NullMarked
package io.lakehouse.execution.spill;

import org.jspecify.annotations.NullMarked;
