/** Reads a table as Arrow batches with no SQL layer. The classes of this package are public API. */
@NullMarked
package io.lakehouse.storage.arrow;

import org.jspecify.annotations.NullMarked;
