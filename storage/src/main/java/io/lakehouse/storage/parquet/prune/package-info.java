/** Finds the rows of a row group that might pass a filter, without decoding its data pages. */
@NullMarked
package io.lakehouse.storage.parquet.prune;

import org.jspecify.annotations.NullMarked;
