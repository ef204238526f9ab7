/** Decodes pages into vectors, and assembles nested values from their levels. */
@NullMarked
package io.lakehouse.storage.parquet.column;

import org.jspecify.annotations.NullMarked;
