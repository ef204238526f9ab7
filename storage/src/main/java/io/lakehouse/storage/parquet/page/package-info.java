/** Fetches, checks and decompresses the pages of a column chunk. */
@NullMarked
package io.lakehouse.storage.parquet.page;

import org.jspecify.annotations.NullMarked;
