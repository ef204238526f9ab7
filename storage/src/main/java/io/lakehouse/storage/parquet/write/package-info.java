/** Writes Parquet files. */
@NullMarked
package io.lakehouse.storage.parquet.write;

import org.jspecify.annotations.NullMarked;
