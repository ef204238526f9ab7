/** A folder of Parquet files, plain or partitioned as Hive does it, and its conversion to a table. */
@NullMarked
package io.lakehouse.storage.plain.folder;

import org.jspecify.annotations.NullMarked;
