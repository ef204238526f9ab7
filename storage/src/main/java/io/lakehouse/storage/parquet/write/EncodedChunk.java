package io.lakehouse.storage.parquet.write;

import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.parquet.format.BloomFilter;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.jspecify.annotations.Nullable;

/**
 * A column chunk that is ready for the file. Its offsets count from its own start until the file places it.
 *
 * @param statistics null for a column inside a list or map
 */
record EncodedChunk(
        int fieldId,
        byte[] pages,
        ColumnMetaData metadata,
        OffsetIndex offsetIndex,
        @Nullable ColumnIndex columnIndex,
        @Nullable BloomFilter bloomFilter,
        @Nullable ColumnStatistics statistics) {}
