package io.lakehouse.storage.delta.scan;

import static java.util.stream.Collectors.toSet;

import io.lakehouse.storage.changes.ChangeFeed;
import io.lakehouse.storage.delta.action.FileAction;
import io.lakehouse.storage.delta.action.Property;
import io.lakehouse.storage.delta.action.VectorDescriptor;
import io.lakehouse.storage.delta.log.Definition;
import io.lakehouse.storage.delta.log.TableState;
import io.lakehouse.storage.delta.schema.DeltaSchema;
import io.lakehouse.storage.file.FieldMatching;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.snapshot.Constraint;
import io.lakehouse.storage.snapshot.HiddenColumns;
import io.lakehouse.storage.snapshot.Origin;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.ScanTask;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.snapshot.StatedRule;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One version of a table, read with the schema that it had. */
public final class DeltaSnapshot implements Snapshot {
    // Not the ids that Iceberg reserves, under which a cloned file may store the row ids of another table.
    public static final Field ROW_ID = Field.of(Integer.MAX_VALUE - 207, "_row_id", DataType.BIGINT);
    public static final Field ROW_COMMIT_VERSION =
            Field.of(Integer.MAX_VALUE - 208, "_row_commit_version", DataType.BIGINT);

    private final TableState table;
    private final Set<Integer> partitionIds;
    private final Map<Integer, List<String>> statisticsPaths = new HashMap<>();
    private final FieldMatching fieldMatching;
    private @Nullable List<DeltaFile> files;
    private @Nullable List<Constraint> constraints;

    public DeltaSnapshot(TableState table) {
        this.table = table;
        partitionIds =
                table.definition().partitionColumns().stream().map(Field::id).collect(toSet());
        collectPaths(
                table.definition().schema(),
                table.definition().schema().columns().fields(),
                List.of(),
                statisticsPaths);
        statisticsPaths.keySet().removeAll(partitionIds);
        fieldMatching = matching(table.definition());
    }

    private static void collectPaths(
            DeltaSchema schema, List<Field> members, List<String> parent, Map<Integer, List<String>> paths) {
        for (Field member : members) {
            List<String> path = new ArrayList<>(parent);
            path.add(schema.physicalName(member));
            if (member.type().kind() == TypeKind.STRUCT) {
                collectPaths(schema, member.type().children(), path, paths);
            } else {
                paths.put(member.id(), path);
            }
        }
    }

    private static FieldMatching matching(Definition definition) {
        Map<Integer, List<String>> names = new HashMap<>();
        if (definition.tracksRows()) {
            names.put(ROW_ID.id(), List.of(definition.get(Property.ROW_ID_COLUMN)));
            names.put(ROW_COMMIT_VERSION.id(), List.of(definition.get(Property.ROW_VERSION_COLUMN)));
        }
        if (definition.hasChangeFeed()) {
            names.put(ChangeFeed.CHANGE_TYPE.id(), List.of(ChangeFeed.CHANGE_TYPE.name()));
        }
        DeltaSchema schema = definition.schema();
        if (schema.isMapped() && definition.get(Property.COLUMN_MAPPING).equals("id")) {
            return FieldMatching.byId(names);
        }
        schema.allFields().forEach(field -> names.put(field.id(), List.of(schema.physicalName(field))));
        return FieldMatching.byName(names);
    }

    public TableState table() {
        return table;
    }

    public Definition definition() {
        return table.definition();
    }

    public synchronized List<DeltaFile> files() {
        if (files == null) {
            files = table.state().files().values().stream().map(this::file).toList();
        }
        return files;
    }

    /** The task for a file of this schema, committed or not. */
    public DeltaFile file(FileAction action) {
        return new DeltaFile(this, action);
    }

    /** The physical names that lead to a field in a file's statistics; none if it cannot have any. */
    public List<String> statisticsPath(Field field) {
        return statisticsPaths.getOrDefault(field.id(), List.of());
    }

    public boolean isPartitionColumn(Field field) {
        return partitionIds.contains(field.id());
    }

    /** The shortest text of a float is not that of the same number as a double, so older bounds would be wrong. */
    boolean wasFloat(Field field) {
        return field.type().kind() == TypeKind.DOUBLE
                && !definition()
                        .schema()
                        .annotation(field, DeltaSchema.TYPE_CHANGES)
                        .isEmpty();
    }

    @Override
    public FieldMatching fieldMatching() {
        return fieldMatching;
    }

    @Override
    public String name() {
        return table.name();
    }

    @Override
    public Optional<Origin> origin() {
        return Optional.of(
                new Origin("delta", table.place().location(), false, OptionalLong.of(table.version()), schema()));
    }

    @Override
    public Schema schema() {
        return definition().schema().columns();
    }

    @Override
    public List<ScanTask> planFiles(Filter filter, ScanMetrics metrics) {
        List<DeltaFile> all = files();
        List<ScanTask> kept = all.stream()
                .filter(file -> !file.residual(filter).equals(Filter.FALSE))
                .map(ScanTask.class::cast)
                .toList();
        metrics.add(ScanMetrics.Counter.FILES, all.size());
        metrics.add(ScanMetrics.Counter.FILES_SKIPPED, all.size() - kept.size());
        return kept;
    }

    @Override
    public List<Field> hiddenColumns() {
        return definition().tracksRows()
                ? List.of(HiddenColumns.FILE, HiddenColumns.POSITION, ROW_ID, ROW_COMMIT_VERSION)
                : List.of(HiddenColumns.FILE, HiddenColumns.POSITION);
    }

    @Override
    public List<PartitionField> partitioning() {
        return definition().partitionColumns().stream()
                .map(column -> PartitionField.identity(column.name()))
                .toList();
    }

    @Override
    public synchronized List<Constraint> constraints() {
        if (constraints == null) {
            constraints = definition().rules().constraints();
        }
        return constraints;
    }

    @Override
    public List<StatedRule> statedRules() {
        return definition().rules().stated();
    }

    @Override
    public OptionalLong estimatedRowCount() {
        long rows = 0;
        for (FileAction file : table.state().files().values()) {
            if (file.rowCount().isEmpty()) {
                return OptionalLong.empty();
            }
            rows += file.rowCount().getAsLong()
                    - file.vector().map(VectorDescriptor::cardinality).orElse(0L);
        }
        return OptionalLong.of(rows);
    }
}
