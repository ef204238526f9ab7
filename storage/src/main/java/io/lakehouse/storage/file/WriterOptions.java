package io.lakehouse.storage.file;

import io.lakehouse.storage.compression.Compression;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.vector.Batch;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/**
 * How a data file is written. Start from {@link #DEFAULT}.
 *
 * @param compressionLevel for the codecs that have levels; empty for the codec's own default
 * @param rowGroupBytes ends a row group early once its rows take this much heap
 * @param pageBytes ends a page early once its values take about this much, before compression
 * @param bloomFilterFields the ids of the fields that get Bloom filters
 * @param spatialTypes by field id, the binary fields that hold WKB, each declared as {@code geometry[(crs)]} or
 *     {@code geography[(crs[, algorithm])]}
 * @param storesFieldIds false where the table's ids are synthetic and must not reach its files
 * @param fixedLengthDecimals whether short decimals too are byte arrays, as readers that go through Avro need
 * @param metadata the file's key-value metadata
 */
public record WriterOptions(
        Compression compression,
        OptionalInt compressionLevel,
        int rowGroupRows,
        long rowGroupBytes,
        int pageRows,
        int pageBytes,
        Set<Integer> bloomFilterFields,
        Map<Integer, String> spatialTypes,
        boolean storesFieldIds,
        boolean fixedLengthDecimals,
        Map<String, String> metadata) {
    /** Row groups are small enough that several threads can scan one file; both sizes are whole batches. */
    public static final WriterOptions DEFAULT = new WriterOptions(
            Compression.ZSTD,
            OptionalInt.empty(),
            32 * Batch.TARGET_SIZE,
            64L << 20,
            4 * Batch.TARGET_SIZE,
            1 << 20,
            Set.of(),
            Map.of(),
            true,
            false,
            Map.of());

    public WriterOptions {
        if (rowGroupRows < 1 || rowGroupBytes < 1 || pageRows < 1 || pageBytes < 1) {
            throw new LakehouseException(
                    ErrorCode.INVALID_OPTION, "The sizes of row groups and pages must be positive");
        }
        bloomFilterFields = Set.copyOf(bloomFilterFields);
        spatialTypes = Map.copyOf(spatialTypes);
        metadata = Map.copyOf(metadata);
    }

    public WriterOptions withCompression(Compression codec, OptionalInt level) {
        return new WriterOptions(
                codec,
                level,
                rowGroupRows,
                rowGroupBytes,
                pageRows,
                pageBytes,
                bloomFilterFields,
                spatialTypes,
                storesFieldIds,
                fixedLengthDecimals,
                metadata);
    }

    public WriterOptions withRowGroupSize(int rows, long bytes) {
        return new WriterOptions(
                compression,
                compressionLevel,
                rows,
                bytes,
                pageRows,
                pageBytes,
                bloomFilterFields,
                spatialTypes,
                storesFieldIds,
                fixedLengthDecimals,
                metadata);
    }

    public WriterOptions withPageSize(int rows, int bytes) {
        return new WriterOptions(
                compression,
                compressionLevel,
                rowGroupRows,
                rowGroupBytes,
                rows,
                bytes,
                bloomFilterFields,
                spatialTypes,
                storesFieldIds,
                fixedLengthDecimals,
                metadata);
    }

    public WriterOptions withBloomFilters(Set<Integer> fieldIds) {
        return new WriterOptions(
                compression,
                compressionLevel,
                rowGroupRows,
                rowGroupBytes,
                pageRows,
                pageBytes,
                fieldIds,
                spatialTypes,
                storesFieldIds,
                fixedLengthDecimals,
                metadata);
    }

    public WriterOptions withSpatialTypes(Map<Integer, String> typesById) {
        return new WriterOptions(
                compression,
                compressionLevel,
                rowGroupRows,
                rowGroupBytes,
                pageRows,
                pageBytes,
                bloomFilterFields,
                typesById,
                storesFieldIds,
                fixedLengthDecimals,
                metadata);
    }

    public WriterOptions withoutFieldIds() {
        return new WriterOptions(
                compression,
                compressionLevel,
                rowGroupRows,
                rowGroupBytes,
                pageRows,
                pageBytes,
                bloomFilterFields,
                spatialTypes,
                false,
                fixedLengthDecimals,
                metadata);
    }

    public WriterOptions withFixedLengthDecimals() {
        return new WriterOptions(
                compression,
                compressionLevel,
                rowGroupRows,
                rowGroupBytes,
                pageRows,
                pageBytes,
                bloomFilterFields,
                spatialTypes,
                storesFieldIds,
                true,
                metadata);
    }

    public WriterOptions withMetadata(Map<String, String> entries) {
        return new WriterOptions(
                compression,
                compressionLevel,
                rowGroupRows,
                rowGroupBytes,
                pageRows,
                pageBytes,
                bloomFilterFields,
                spatialTypes,
                storesFieldIds,
                fixedLengthDecimals,
                entries);
    }
}
