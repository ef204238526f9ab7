/** Reads Parquet files. The packages below this one hold the parts, and the writer. */
@NullMarked
package io.lakehouse.storage.parquet;

import org.jspecify.annotations.NullMarked;
