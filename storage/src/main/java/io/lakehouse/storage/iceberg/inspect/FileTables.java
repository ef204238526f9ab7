package io.lakehouse.storage.iceberg.inspect;

import static java.util.stream.Collectors.groupingBy;

import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.iceberg.manifest.ContentFile;
import io.lakehouse.storage.iceberg.manifest.FileContent;
import io.lakehouse.storage.iceberg.manifest.ManifestEntry;
import io.lakehouse.storage.iceberg.manifest.ManifestFile;
import io.lakehouse.storage.iceberg.manifest.Manifests;
import io.lakehouse.storage.iceberg.partition.Partition;
import io.lakehouse.storage.iceberg.scan.IcebergSnapshot;
import io.lakehouse.storage.snapshot.Relation;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.text.ValueText;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The metadata tables that describe the files of one snapshot. */
final class FileTables {
    private FileTables() {}

    static Snapshot files(String name, IcebergSnapshot snapshot) {
        Relation<ManifestEntry> table = new Relation<>();
        table.add("content", DataType.INTEGER, entry -> entry.file().content().code());
        table.addText(
                "file_path",
                entry -> snapshot.table().files().resolve(entry.file().path()));
        table.addText("file_format", entry -> entry.file().format().toUpperCase(Locale.ROOT));
        table.add("spec_id", DataType.INTEGER, entry -> entry.file().partition().specId());
        new PartitionColumn(snapshot).addTo(table, entry -> entry.file().partition());
        table.addBigint("record_count", entry -> entry.file().recordCount());
        table.addBigint("file_size_in_bytes", entry -> entry.file().length());
        table.addBigint("data_sequence_number", ManifestEntry::dataSequenceNumber);
        table.addBigint("first_row_id", ManifestEntry::firstRowId);
        table.add("sort_order_id", DataType.INTEGER, entry -> entry.file().sortOrderId());
        table.addText(
                "referenced_data_file",
                entry -> Optional.ofNullable(entry.file().soleDataFile())
                        .map(snapshot.table().files()::resolve)
                        .orElse(null));
        table.add("lower_bounds", Relation.TEXT_MAP, entry -> bounds(snapshot, entry, ColumnStatistics::lower));
        table.add("upper_bounds", Relation.TEXT_MAP, entry -> bounds(snapshot, entry, ColumnStatistics::upper));
        return table.over(name, snapshot::liveEntries);
    }

    /** By the name of each top-level column that has one. */
    private static Object bounds(
            IcebergSnapshot snapshot, ManifestEntry entry, Function<ColumnStatistics, @Nullable Object> side) {
        Map<String, String> texts = new LinkedHashMap<>();
        for (Field column : snapshot.schema().fields()) {
            Object bound = side.apply(snapshot.statistics(entry.file(), column));
            if (bound != null) {
                texts.put(column.name(), ValueText.format(column.type(), bound, ZoneOffset.UTC));
            }
        }
        return Relation.boxed(texts);
    }

    static Snapshot manifests(String name, IcebergSnapshot snapshot) {
        Manifests reader = snapshot.manifests();
        Relation<ManifestFile> table = new Relation<>();
        table.add("content", DataType.INTEGER, manifest -> manifest.holdsDeletes() ? 1 : 0);
        table.addText("path", manifest -> snapshot.table().files().resolve(manifest.path()));
        table.addBigint("length", ManifestFile::length);
        table.add("partition_spec_id", DataType.INTEGER, ManifestFile::specId);
        table.addBigint("added_snapshot_id", ManifestFile::addedSnapshotId);
        table.addBigint("added_files_count", manifest -> reader.counts(manifest).addedFiles());
        table.addBigint(
                "existing_files_count", manifest -> reader.counts(manifest).existingFiles());
        table.addBigint(
                "deleted_files_count", manifest -> reader.counts(manifest).deletedFiles());
        table.addBigint("added_rows_count", manifest -> reader.counts(manifest).addedRows());
        table.addBigint(
                "existing_rows_count", manifest -> reader.counts(manifest).existingRows());
        table.addBigint(
                "deleted_rows_count", manifest -> reader.counts(manifest).deletedRows());
        return table.over(name, () -> snapshot.manifestFiles().stream());
    }

    static Snapshot partitions(String name, IcebergSnapshot snapshot) {
        Relation<List<ContentFile>> table = new Relation<>();
        new PartitionColumn(snapshot).addTo(table, files -> files.get(0).partition());
        table.add("spec_id", DataType.INTEGER, files -> files.get(0).partition().specId());
        addSum(table, "record_count", FileContent.DATA, ContentFile::recordCount);
        addSum(table, "file_count", FileContent.DATA, file -> 1);
        addSum(table, "total_data_file_size_in_bytes", FileContent.DATA, ContentFile::length);
        addSum(table, "position_delete_record_count", FileContent.POSITION_DELETES, ContentFile::recordCount);
        addSum(table, "position_delete_file_count", FileContent.POSITION_DELETES, file -> 1);
        addSum(table, "equality_delete_record_count", FileContent.EQUALITY_DELETES, ContentFile::recordCount);
        addSum(table, "equality_delete_file_count", FileContent.EQUALITY_DELETES, file -> 1);
        return table.over(name, () -> byPartition(snapshot).values().stream());
    }

    private static Map<Partition, List<ContentFile>> byPartition(IcebergSnapshot snapshot) {
        return snapshot.liveEntries()
                .map(ManifestEntry::file)
                .collect(groupingBy(ContentFile::partition, LinkedHashMap::new, Collectors.toList()));
    }

    private static void addSum(
            Relation<List<ContentFile>> table, String column, FileContent content, ToLongFunction<ContentFile> amount) {
        table.addBigint(
                column,
                files -> files.stream()
                        .filter(file -> file.content() == content)
                        .mapToLong(amount)
                        .sum());
    }
}
