/** Sorting in runs that may spill, and top-N. */
@NullMarked
package io.lakehouse.execution.sort;

import org.jspecify.annotations.NullMarked;
