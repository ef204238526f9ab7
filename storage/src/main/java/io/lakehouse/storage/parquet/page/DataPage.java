package io.lakehouse.storage.parquet.page;

import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.parquet.encoding.HybridDecoder;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/**
 * A decompressed data page of either version, valid until its reader moves on.
 *
 * @param entryCount its values and nulls together
 * @param repetitions null if the column is in no list
 * @param definitions null if every entry is a value
 */
public record DataPage(
        int entryCount,
        @Nullable HybridDecoder repetitions,
        @Nullable HybridDecoder definitions,
        Encoding encoding,
        ByteReader values) {}
