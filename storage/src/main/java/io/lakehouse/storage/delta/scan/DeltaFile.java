package io.lakehouse.storage.delta.scan;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakehouse.storage.delta.action.Action;
import io.lakehouse.storage.delta.action.FileAction;
import io.lakehouse.storage.delta.schema.Bounds;
import io.lakehouse.storage.delta.schema.LogValues;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.file.FileFormat;
import io.lakehouse.storage.file.formats.DataFiles;
import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.filter.StatisticsEvaluator;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.snapshot.ColumnSource;
import io.lakehouse.storage.snapshot.Deletes;
import io.lakehouse.storage.snapshot.FileTask;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A live data file of a snapshot. */
public final class DeltaFile implements FileTask {
    private final DeltaSnapshot snapshot;
    private final FileAction action;
    private final Deletes deletes;
    private volatile long countedRows = -1;

    DeltaFile(DeltaSnapshot snapshot, FileAction action) {
        this.snapshot = snapshot;
        this.action = action;
        this.deletes = action.vector()
                .<Deletes>map(vector -> new VectorDeletes(snapshot.table().place(), action.location(), vector))
                .orElse(Deletes.none());
    }

    public FileAction action() {
        return action;
    }

    @Override
    public String location() {
        return action.location();
    }

    @Override
    public long length() {
        return action.size();
    }

    /** Comes from the file's footer if the log has no statistics. */
    @Override
    public long rowCount() {
        return action.rowCount().orElseGet(this::countRows);
    }

    /** The action that adds this file again, with the number of its rows, which row ids need. */
    public Action addedAgain(boolean changesData) {
        Action add = action.restated(Action.ADD, changesData);
        if (action.rowCount().isEmpty()) {
            add.body().put("stats", Json.object().put("numRecords", countRows()).toString());
        }
        return add;
    }

    private long countRows() {
        if (countedRows < 0) {
            try (DataFileReader file = open()) {
                countedRows = file.rowCount();
            }
        }
        return countedRows;
    }

    @Override
    public int rowGroupCount() {
        return 0;
    }

    @Override
    public List<@Nullable Object> partition() {
        List<@Nullable Object> values = new ArrayList<>();
        snapshot.definition().partitionColumns().forEach(column -> values.add(partitionValue(column)));
        return values;
    }

    @Override
    public ColumnStatistics statistics(Field field) {
        List<String> path = snapshot.statisticsPath(field);
        if (path.isEmpty() || action.rowCount().isEmpty()) {
            return ColumnStatistics.UNKNOWN;
        }
        long rows = rowCount();
        boolean isTight =
                deletes.isEmpty() && action.statistics().path("tightBounds").asBoolean(true);
        JsonNode nulls = statistic("nullCount", path);
        boolean nullsKnown =
                nulls.isIntegralNumber() && (isTight || nulls.longValue() == 0 || nulls.longValue() == rows);
        long nullCount = nullsKnown ? nulls.longValue() : ColumnStatistics.UNKNOWN_COUNT;
        DataType type = field.type();
        if (snapshot.wasFloat(field)) {
            return new ColumnStatistics(null, null, false, rows, nullCount, ColumnStatistics.UNKNOWN_COUNT);
        }
        return new ColumnStatistics(
                Bounds.readLower(type, statistic("minValues", path)),
                Bounds.readUpper(type, statistic("maxValues", path)),
                isTight && (type.kind().isInteger() || type.kind() == TypeKind.DATE),
                rows,
                nullCount,
                ColumnStatistics.UNKNOWN_COUNT);
    }

    private JsonNode statistic(String kind, List<String> path) {
        JsonNode node = action.statistics().path(kind);
        for (String name : path) {
            node = node.path(name);
        }
        return node;
    }

    /** Prunes by partition without the number of rows, which would cost parsing the statistics or opening the file. */
    @Override
    public Filter residual(Filter filter) {
        return StatisticsEvaluator.residual(
                filter,
                field -> snapshot.isPartitionColumn(field)
                        ? ColumnStatistics.ofConstant(partitionValue(field), 1)
                        : statistics(field));
    }

    @Override
    public ColumnSource source(Field column) {
        if (column.id() == DeltaSnapshot.ROW_ID.id()) {
            Long first = action.baseRowId();
            return first == null ? ColumnSource.STORED : new ColumnSource.StoredElse(new ColumnSource.Position(first));
        }
        if (column.id() == DeltaSnapshot.ROW_COMMIT_VERSION.id()) {
            return new ColumnSource.StoredElse(new ColumnSource.Constant(action.defaultRowCommitVersion()));
        }
        return snapshot.isPartitionColumn(column)
                ? new ColumnSource.Constant(partitionValue(column))
                : ColumnSource.STORED;
    }

    private @Nullable Object partitionValue(Field column) {
        String text = action.partitionValue(snapshot.definition().schema().physicalName(column));
        try {
            return text == null || text.isEmpty() ? null : LogValues.parse(column.type(), text);
        } catch (LakehouseException e) {
            throw e.at("The partition column '" + column.name() + "' of " + location());
        }
    }

    @Override
    public Deletes deletes() {
        return deletes;
    }

    @Override
    public DataFileReader open() {
        // Another table, or a later commit that imports files, may use the same name for other content.
        String version = snapshot.table().state().definition().metadata().id() + " " + action.modificationMillis() + " "
                + length();
        return DataFiles.open(
                FileFormat.PARQUET,
                snapshot.table().place().store().open(location(), version),
                snapshot.fieldMatching());
    }
}
