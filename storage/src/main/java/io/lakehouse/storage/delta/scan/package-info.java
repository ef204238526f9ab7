/** One version of a Delta table as files to scan. */
@NullMarked
package io.lakehouse.storage.delta.scan;

import org.jspecify.annotations.NullMarked;
