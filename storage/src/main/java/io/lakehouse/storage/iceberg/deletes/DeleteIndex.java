package io.lakehouse.storage.iceberg.deletes;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.iceberg.manifest.ContentFile;
import io.lakehouse.storage.iceberg.manifest.FileContent;
import io.lakehouse.storage.iceberg.manifest.ManifestEntry;
import io.lakehouse.storage.iceberg.partition.Partition;
import io.lakehouse.storage.iceberg.partition.PartitionSpec;
import io.lakehouse.storage.iceberg.schema.ReservedFields;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the deletes that apply to a data file, by the specification's rules of scope. */
public final class DeleteIndex {
    private final DeleteReader reader;
    private final Map<String, List<ManifestEntry>> byDataFile = new HashMap<>();
    private final Map<Partition, List<ManifestEntry>> byPartition = new HashMap<>();
    private final List<ManifestEntry> global = new ArrayList<>();
    private final Map<Integer, Field> keyFields = new HashMap<>();

    public DeleteIndex(DeleteReader reader) {
        this.reader = reader;
    }

    /** Adds a live entry of a delete manifest with the given spec. */
    public void add(ManifestEntry deletes, PartitionSpec spec) {
        ContentFile file = deletes.file();
        String dataFile = file.soleDataFile();
        if (dataFile != null) {
            byDataFile.computeIfAbsent(dataFile, path -> new ArrayList<>(1)).add(deletes);
        } else if (file.content() == FileContent.EQUALITY_DELETES && spec.isUnpartitioned()) {
            global.add(deletes);
        } else {
            byPartition
                    .computeIfAbsent(file.partition(), partition -> new ArrayList<>())
                    .add(deletes);
        }
    }

    public FileDeletes forFile(ManifestEntry data) {
        ContentFile file = data.file();
        if (byDataFile.isEmpty() && byPartition.isEmpty() && global.isEmpty()) {
            return new FileDeletes(reader, file.path(), List.of(), List.of());
        }
        List<ContentFile> byPosition = new ArrayList<>(1);
        List<ContentFile> byValue = new ArrayList<>(0);
        for (ManifestEntry deletes : byDataFile.getOrDefault(file.path(), List.of())) {
            if (deletes.dataSequenceNumber() >= data.dataSequenceNumber()) {
                checkSamePartition(deletes.file(), file);
                byPosition.add(deletes.file());
            }
        }
        collect(byPartition.getOrDefault(file.partition(), List.of()), data, byPosition, byValue);
        collect(global, data, byPosition, byValue);
        return new FileDeletes(reader, file.path(), preferVector(byPosition, file), byValue);
    }

    private void collect(
            List<ManifestEntry> candidates,
            ManifestEntry data,
            List<ContentFile> byPosition,
            List<ContentFile> byValue) {
        for (ManifestEntry candidate : candidates) {
            ContentFile deletes = candidate.file();
            long newerBy = candidate.dataSequenceNumber() - data.dataSequenceNumber();
            if (deletes.content() == FileContent.EQUALITY_DELETES) {
                if (newerBy > 0 && mayShareKeys(deletes, data.file())) {
                    byValue.add(deletes);
                }
            } else if (newerBy >= 0 && mayName(deletes, data.file().path())) {
                byPosition.add(deletes);
            }
        }
    }

    /** Whether they applied would depend on which manifests a query's filter skips. */
    private static void checkSamePartition(ContentFile deletes, ContentFile data) {
        if (!deletes.partition().equals(data.partition())) {
            throw new LakehouseException(
                    ErrorCode.CORRUPT_DATA,
                    deletes.path() + " deletes rows of " + data.path() + ", which is in another partition");
        }
    }

    /** A vector includes all the position deletes before it. */
    private static List<ContentFile> preferVector(List<ContentFile> byPosition, ContentFile data) {
        if (byPosition.size() <= 1) {
            return byPosition;
        }
        List<ContentFile> vectors =
                byPosition.stream().filter(ContentFile::isDeletionVector).toList();
        if (vectors.size() > 1) {
            throw new LakehouseException(ErrorCode.CORRUPT_DATA, data.path() + " has more than one deletion vector");
        }
        return vectors.isEmpty() ? byPosition : vectors;
    }

    private static boolean mayName(ContentFile positionDeletes, String dataFile) {
        ColumnStatistics paths = positionDeletes.statistics(ReservedFields.DELETED_FILE_PATH);
        return !isBelow(dataFile, paths.lower()) && !isBelow(paths.upper(), dataFile);
    }

    /** Judges by the key columns alone: what a delete file holds in its other columns means nothing. */
    private boolean mayShareKeys(ContentFile deletes, ContentFile data) {
        for (int id : deletes.equalityIds()) {
            Field key = keyFields.computeIfAbsent(id, reader::keyField);
            ColumnStatistics deleted = deletes.statistics(key);
            ColumnStatistics stored = data.statistics(key);
            boolean mayShareNull = deleted.nullCount() != 0 && stored.nullCount() != 0;
            boolean mayShareNaN = deleted.nanCount() != 0 && stored.nanCount() != 0;
            boolean disjoint = isBelow(deleted.upper(), stored.lower()) || isBelow(stored.upper(), deleted.lower());
            if (disjoint && !mayShareNull && !mayShareNaN) {
                return false;
            }
        }
        return true;
    }

    private static boolean isBelow(@Nullable Object left, @Nullable Object right) {
        return left != null && right != null && Values.compare(left, right) < 0;
    }
}
