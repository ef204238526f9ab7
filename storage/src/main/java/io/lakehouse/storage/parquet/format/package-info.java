/** Parquet's footer, Thrift structures and Bloom filters, which reading and writing share. */
@NullMarked
package io.lakehouse.storage.parquet.format;

import org.jspecify.annotations.NullMarked;
