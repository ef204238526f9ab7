package io.lakehouse.storage.changes;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.filter.StatisticsEvaluator;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.ScanTask;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The changes of a range of versions as a relation: the table's columns, and three that describe each change. */
public final class ChangeFeed implements Snapshot {
    private static final int FIRST_ID = Integer.MAX_VALUE - 2000;

    public static final Field CHANGE_TYPE = Field.of(FIRST_ID, "_change_type", DataType.VARCHAR);
    private static final Field COMMIT_VERSION = Field.of(FIRST_ID + 1, "_commit_version", DataType.BIGINT);
    private static final Field COMMIT_TIMESTAMP = Field.of(FIRST_ID + 2, "_commit_timestamp", DataType.TIMESTAMP_TZ);

    static final List<Field> OWN_COLUMNS = List.of(CHANGE_TYPE, COMMIT_VERSION, COMMIT_TIMESTAMP);

    private final ChangeRange range;
    private final Schema schema;
    private final Map<Integer, List<ScanTask>> tasksByRevision = new ConcurrentHashMap<>();

    public ChangeFeed(ChangeRange range) {
        this.range = range;
        Snapshot end = range.end().snapshot();
        List<Field> columns = new ArrayList<>();
        for (Field column : end.schema().fields()) {
            if (OWN_COLUMNS.stream().anyMatch(own -> own.name().equalsIgnoreCase(column.name()))) {
                throw new LakehouseException(
                        ErrorCode.UNSUPPORTED,
                        "The changes of " + end.name() + " cannot be listed while it has a column '" + column.name()
                                + "', since the feed adds one of that name; rename it");
            }
            // Earlier versions may lack the column, or have allowed nulls in it.
            columns.add(column.withNullable(true));
        }
        columns.addAll(OWN_COLUMNS);
        schema = new Schema(columns);
    }

    @Override
    public String name() {
        return "table_changes(" + range.end().snapshot().name() + ")";
    }

    @Override
    public Schema schema() {
        return schema;
    }

    /** Prunes versions, but never files: without one of them, an update would look like an insert or a delete. */
    @Override
    public List<ScanTask> planFiles(Filter filter, ScanMetrics metrics) {
        List<ScanTask> tasks = new ArrayList<>();
        for (int index = 0; index < range.revisions().size(); index++) {
            Revision revision = range.revisions().get(index);
            if (StatisticsEvaluator.mightMatch(filter, field -> statistics(field, revision))) {
                tasks.addAll(tasksByRevision.computeIfAbsent(index, this::plan));
            }
        }
        return tasks;
    }

    private static ColumnStatistics statistics(Field field, Revision revision) {
        boolean isConstant = field.id() == COMMIT_VERSION.id() || field.id() == COMMIT_TIMESTAMP.id();
        return isConstant ? ColumnStatistics.ofConstant(valueOf(field, revision), 1) : ColumnStatistics.UNKNOWN;
    }

    /** The value of {@code _commit_version} or {@code _commit_timestamp}. */
    static long valueOf(Field column, Revision revision) {
        return column.id() == COMMIT_VERSION.id()
                ? revision.version()
                : TimeUnit.MILLISECONDS.toMicros(revision.time().toEpochMilli());
    }

    private List<ScanTask> plan(int index) {
        Revision revision = range.revisions().get(index);
        List<ScanTask> tasks = new ArrayList<>();
        for (Difference share : shares(explaining(range.end(), revision, revision.difference()))) {
            tasks.add(new ChangeTask(name() + "#" + index + "." + tasks.size(), range.end(), revision, share));
        }
        return tasks;
    }

    /** Cuts a difference into those that threads can read side by side. */
    private static List<Difference> shares(Difference difference) {
        if (difference instanceof Difference.Recorded recorded) {
            return recorded.files().tasks().stream()
                    .<Difference>map(
                            file -> new Difference.Recorded(recorded.files().with(List.of(file))))
                    .toList();
        }
        if (!(difference instanceof Difference.Compared compared)) {
            return List.of();
        }
        TablePart before = compared.before();
        TablePart after = compared.after();
        if (!before.tasks().isEmpty()
                && !after.tasks().isEmpty()
                && !compared.matching().equals(RowMatching.NEVER)) {
            return List.of(compared);
        }
        Map<String, List<ScanTask>> earlier = byLocation(before);
        Map<String, List<ScanTask>> later = byLocation(after);
        return Stream.concat(earlier.keySet().stream(), later.keySet().stream())
                .distinct()
                .<Difference>map(location -> new Difference.Compared(
                        before.with(earlier.getOrDefault(location, List.of())),
                        after.with(later.getOrDefault(location, List.of())),
                        RowMatching.NEVER))
                .toList();
    }

    private static Map<String, List<ScanTask>> byLocation(TablePart part) {
        Map<String, List<ScanTask>> tasks = new LinkedHashMap<>();
        part.tasks().forEach(task -> tasks.put(task.location(), List.of(task)));
        return tasks;
    }

    /** Does work for one version, and names that in any failure. A missing file means that the version has expired. */
    static <T> T explaining(TablePart end, Revision revision, Supplier<T> work) {
        try {
            return work.get();
        } catch (LakehouseException e) {
            String table = end.snapshot().name();
            throw switch (e.code()) {
                case FILE_NOT_FOUND ->
                    ChangeRange.expired(
                            table, "in version " + revision.version(), "a file is gone (" + e.getMessage() + ")");
                case UNSUPPORTED, NUMERIC_OVERFLOW, CORRUPT_DATA ->
                    e.at("The changes of " + table + " in version " + revision.version());
                default -> e;
            };
        }
    }
}
