package io.lakehouse.storage.adoption;

import io.lakehouse.storage.bitmap.PositionSet;
import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.scan.LiveRows;
import io.lakehouse.storage.snapshot.ColumnSource;
import io.lakehouse.storage.snapshot.FileTask;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.ScanTask;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.snapshot.StreamTask;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Layout;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.work.WorkContext;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Learns from the footers and deletes of a snapshot's files what another table must record of them. Thread-safe. */
final class FileSurvey {
    private final Snapshot source;
    private final Schema columns;
    private final ObjectStore store;
    private final BooleanSupplier canBeOptimized;
    private final WorkContext work;
    private final Map<Schema, StoredColumns> storedBySchema = new ConcurrentHashMap<>();

    /** The paths to the primitive fields outside lists and maps. */
    private final List<List<Field>> leaves;

    FileSurvey(Snapshot source, ObjectStore store, BooleanSupplier canBeOptimized, WorkContext work) {
        this.source = source;
        this.columns = source.schema();
        this.store = store;
        this.canBeOptimized = canBeOptimized;
        this.work = work;
        leaves = columns.allFields().stream()
                .filter(field -> !field.type().kind().isNested())
                .map(field -> columns.pathTo(field.id()))
                .filter(path -> path.subList(0, path.size() - 1).stream()
                        .allMatch(parent -> parent.type().kind() == TypeKind.STRUCT))
                .toList();
    }

    /** In the order of the snapshot. */
    List<AdoptedFile> files() {
        List<ScanTask> tasks = source.planFiles(Filter.TRUE, new ScanMetrics());
        Map<String, AdoptedFile> found = new ConcurrentHashMap<>();
        work.forEach(tasks, task -> {
            if (task instanceof FileTask file) {
                survey(file).ifPresent(adopted -> found.put(task.location(), adopted));
            } else {
                requireNoRows((StreamTask) task);
            }
        });
        return tasks.stream()
                .flatMap(task -> Stream.ofNullable(found.get(task.location())))
                .toList();
    }

    private void requireNoRows(StreamTask log) {
        try (BatchReader rows = log.open(List.of(source.schema().field(0)), work)) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                if (batch.size() > 0) {
                    String reason = "some of its rows lie in the log " + log.location() + " and in no data file";
                    throw canBeOptimized.getAsBoolean()
                            ? Adoption.refusal(reason + ". Run OPTIMIZE " + source.name() + " first")
                            : Adoption.Kind.CLONE.refusal(reason);
                }
            }
        }
    }

    private Optional<AdoptedFile> survey(FileTask task) {
        PositionSet live = LiveRows.of(source, task, work);
        if (live.isEmpty()) {
            return Optional.empty();
        }
        try (DataFileReader reader = task.open()) {
            StoredColumns stored = storedBySchema.computeIfAbsent(
                    reader.schema(), schema -> StoredColumns.of(schema, columns, source.fieldMatching()));
            Map<Integer, ColumnStatistics> statistics = new HashMap<>();
            leaves.forEach(path -> statistics.put(path.get(path.size() - 1).id(), statistics(task, reader, path)));
            return Optional.of(new AdoptedFile(
                    task,
                    store.canonical(task.storedAt()),
                    task.rowCount(),
                    stored,
                    partition(task, statistics),
                    statistics,
                    PositionSet.below(task.rowCount()).minus(live)));
        }
    }

    /** The footer has finer bounds than some formats keep, but no count of NaNs. */
    private static ColumnStatistics statistics(FileTask task, DataFileReader reader, List<Field> path) {
        Field field = path.get(path.size() - 1);
        if (task.source(field) instanceof ColumnSource.Constant constant) {
            return ColumnStatistics.ofConstant(constant.value(), task.rowCount());
        }
        if (!reader.contains(path)) {
            boolean hasDefault = path.stream().anyMatch(part -> part.initialDefault() != null);
            return hasDefault ? ColumnStatistics.UNKNOWN : ColumnStatistics.ofConstant(null, task.rowCount());
        }
        ColumnStatistics footer = reader.statistics(path);
        if (footer.lower() != null && !field.type().kind().isFloatingPoint()) {
            return footer;
        }
        // Engines answer MIN and MAX from the bounds of numbers and times, so loose ones are of no use.
        ColumnStatistics recorded = task.statistics(field);
        Layout layout = field.type().layout();
        boolean isUsable =
                recorded.lower() != null && (recorded.exact() || layout == Layout.BYTES || layout == Layout.DOUBLE);
        return isUsable && (footer.lower() == null || recorded.nanCount() >= 0) ? recorded : footer;
    }

    private Map<PartitionField, @Nullable Object> partition(FileTask task, Map<Integer, ColumnStatistics> statistics) {
        Map<PartitionField, @Nullable Object> own = task.partitionValues();
        Map<PartitionField, @Nullable Object> values = new LinkedHashMap<>();
        for (PartitionField field : source.partitioning()) {
            if (own.containsKey(field)) {
                values.put(field, own.get(field));
            } else if (field.transform() == PartitionField.Transform.IDENTITY) {
                putOnlyValue(field, task, statistics, values);
            }
        }
        values.putAll(own);
        return values;
    }

    private void putOnlyValue(
            PartitionField field,
            FileTask task,
            Map<Integer, ColumnStatistics> statistics,
            Map<PartitionField, @Nullable Object> values) {
        Field column = Field.of("", DataType.struct(columns.fields()));
        for (String name : field.column()) {
            Schema members = new Schema(column.type().children());
            if (members.indexOf(name) < 0) {
                return;
            }
            column = members.field(members.indexOf(name));
        }
        ColumnStatistics known = statistics.getOrDefault(column.id(), ColumnStatistics.UNKNOWN);
        if (task.source(column) instanceof ColumnSource.Constant constant) {
            values.put(field, constant.value());
        } else if (known.isAllNull()) {
            values.put(field, null);
        } else if (known.nullCount() == 0
                && !column.type().kind().isFloatingPoint()
                && known.lower() != null
                && known.lower().equals(known.upper())) {
            values.put(field, known.lower());
        }
    }
}
