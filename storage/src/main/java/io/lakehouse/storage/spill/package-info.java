/** Temporary files for rows that do not fit in memory. */
@NullMarked
package io.lakehouse.storage.spill;

import org.jspecify.annotations.NullMarked;
