/** One version of a table as the scan sees it, whatever its format. */
@NullMarked
package io.lakehouse.storage.snapshot;

import org.jspecify.annotations.NullMarked;
