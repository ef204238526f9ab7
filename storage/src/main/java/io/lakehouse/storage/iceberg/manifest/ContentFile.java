package io.lakehouse.storage.iceberg.manifest;

import io.lakehouse.storage.file.FileFormat;
import io.lakehouse.storage.file.WrittenFile;
import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.iceberg.partition.Partition;
import io.lakehouse.storage.iceberg.schema.ReservedFields;
import io.lakehouse.storage.type.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A data file, a delete file or a deletion vector.
 *
 * @param path exactly as the manifest spells it
 * @param recordCount for a deletion vector, the rows that it deletes
 * @param referencedDataFile the only data file that these position deletes apply to, where the manifest says so
 * @param blob where a deletion vector lies within its Puffin file
 */
public record ContentFile(
        FileContent content,
        String path,
        String format,
        Partition partition,
        long recordCount,
        long length,
        FileMetrics metrics,
        List<Long> splitOffsets,
        List<Integer> equalityIds,
        @Nullable Integer sortOrderId,
        @Nullable String referencedDataFile,
        @Nullable Blob blob) {
    /** A range of bytes in a file. */
    public record Blob(long offset, long length) {}

    public static ContentFile data(WrittenFile file, Partition partition, FileMetrics metrics, int sortOrderId) {
        return parquet(FileContent.DATA, file, partition, metrics, sortOrderId, null);
    }

    /** Position deletes for {@code dataFile}, or for several files if that is null. */
    public static ContentFile positionDeletes(
            WrittenFile file, Partition partition, FileMetrics metrics, @Nullable String dataFile) {
        return parquet(FileContent.POSITION_DELETES, file, partition, metrics, null, dataFile);
    }

    private static ContentFile parquet(
            FileContent content,
            WrittenFile file,
            Partition partition,
            FileMetrics metrics,
            @Nullable Integer sortOrderId,
            @Nullable String dataFile) {
        return new ContentFile(
                content,
                file.location(),
                FileFormat.PARQUET.name(),
                partition,
                file.rowCount(),
                file.length(),
                metrics,
                file.splitOffsets(),
                List.of(),
                sortOrderId,
                dataFile,
                null);
    }

    public static ContentFile deletionVector(
            String path, long length, Blob blob, long cardinality, String dataFile, Partition partition) {
        return new ContentFile(
                FileContent.POSITION_DELETES,
                path,
                "PUFFIN",
                partition,
                cardinality,
                length,
                FileMetrics.NONE,
                List.of(),
                List.of(),
                null,
                dataFile,
                blob);
    }

    public ContentFile withPath(String newPath) {
        return new ContentFile(
                content,
                newPath,
                format,
                partition,
                recordCount,
                length,
                metrics,
                splitOffsets,
                equalityIds,
                sortOrderId,
                referencedDataFile,
                blob);
    }

    public boolean isDeletionVector() {
        return blob != null;
    }

    /** Unique in a table. Deletion vectors share files, so their paths alone are not. */
    public String identity() {
        return blob == null ? path : path + "#" + blob.offset();
    }

    /** The bytes that belong to it. */
    public long contentLength() {
        return blob == null ? length : blob.length();
    }

    /** The only data file that these position deletes apply to; null if there may be several. */
    public @Nullable String soleDataFile() {
        if (referencedDataFile != null || content != FileContent.POSITION_DELETES) {
            return referencedDataFile;
        }
        ColumnStatistics paths = statistics(ReservedFields.DELETED_FILE_PATH);
        return paths.lower() instanceof String lowest && lowest.equals(paths.upper()) ? lowest : null;
    }

    public ColumnStatistics statistics(Field field) {
        return metrics.statistics(field, recordCount);
    }
}
