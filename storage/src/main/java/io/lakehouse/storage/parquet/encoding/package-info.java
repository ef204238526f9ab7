/** Parquet's encodings of levels and values. */
@NullMarked
package io.lakehouse.storage.parquet.encoding;

import org.jspecify.annotations.NullMarked;
