package io.lakehouse.planner.catalog;

import io.lakehouse.execution.function.DecimalRules;
import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.planner.api.Directory;
import io.lakehouse.planner.api.Directory.Entry;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.filter.StatisticsEvaluator;
import io.lakehouse.storage.snapshot.MemorySnapshot;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.ScanTask;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The standard's tables that describe a warehouse. Their rows are gathered when they are scanned. */
final class InformationSchema {
    private static final String COLUMNS = "columns";
    private static final String SCHEMATA = "schemata";
    private static final String TABLES = "tables";
    private static final String VIEWS = "views";
    private static final String TABLE_SCHEMA = "table_schema";
    private static final String TABLE_NAME = "table_name";

    private final WarehouseDirectory directory;

    InformationSchema(WarehouseDirectory directory) {
        this.directory = directory;
    }

    static List<String> tableNames() {
        return List.of(COLUMNS, SCHEMATA, TABLES, VIEWS);
    }

    Snapshot table(TableName name) {
        return switch (name.name().toLowerCase(Locale.ROOT)) {
            case COLUMNS -> columns();
            case SCHEMATA -> schemata();
            case TABLES -> tables();
            case VIEWS -> views();
            default -> throw Namespace.notFound(name, tableNames());
        };
    }

    private Snapshot schemata() {
        return MemorySnapshot.ofRows(
                qualified(SCHEMATA),
                Schema.of(text("catalog_name"), text("schema_name")),
                () -> directory.schemas().stream()
                        .map(schema -> List.of(directory.catalogName(), schema))
                        .toList());
    }

    private Snapshot tables() {
        return perEntry(
                TABLES,
                List.of(text("table_type")),
                entry -> List.of(row(entry.kind() == Directory.Kind.VIEW ? "VIEW" : "BASE TABLE")));
    }

    private Snapshot views() {
        return perEntry(VIEWS, List.of(text("view_definition")), this::viewRows);
    }

    private List<List<@Nullable Object>> viewRows(Entry entry) {
        Optional<String> sql = entry.kind() == Directory.Kind.VIEW ? directory.viewText(entry) : Optional.empty();
        return sql.isPresent() ? List.of(row(sql.get())) : List.of();
    }

    private Snapshot columns() {
        List<Field> fields = List.of(
                text("column_name"),
                number("ordinal_position"),
                text("column_default"),
                text("is_nullable"),
                text("data_type"),
                number("character_maximum_length"),
                number("numeric_precision"),
                number("numeric_scale"),
                text("is_generated"),
                text("comment"));
        return perEntry(COLUMNS, fields, this::columnRows);
    }

    private List<List<@Nullable Object>> columnRows(Entry entry) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Directory.Column column : directory.describe(entry).columns()) {
            Field field = column.field();
            boolean exact = TypeRules.isExact(field.type().kind());
            rows.add(row(
                    field.name(),
                    rows.size() + 1,
                    column.defaultValue().orElse(null),
                    field.nullable() ? "YES" : "NO",
                    field.type().toString(),
                    null,
                    exact ? DecimalRules.asDecimal(field.type()).precision() : null,
                    exact ? field.type().scale() : null,
                    column.generated() ? "ALWAYS" : "NEVER",
                    field.comment()));
        }
        return rows;
    }

    /** A table whose rows start with the three parts of a table's or view's name. */
    private Snapshot perEntry(String name, List<Field> fields, Function<Entry, List<List<@Nullable Object>>> details) {
        List<Field> all = new ArrayList<>(List.of(text("table_catalog"), text(TABLE_SCHEMA), text(TABLE_NAME)));
        all.addAll(fields);
        return new FilteredRows(qualified(name), new Schema(all).withFreshIds(), filter -> {
            List<List<@Nullable Object>> rows = new ArrayList<>();
            directory.schemas().stream()
                    .filter(schema -> mightMatch(filter, Map.of(TABLE_SCHEMA, schema)))
                    .flatMap(schema -> directory.entries(schema).stream())
                    .filter(entry -> mightMatch(filter, Map.of(TABLE_SCHEMA, entry.schema(), TABLE_NAME, entry.name())))
                    .forEach(entry -> addRows(entry, details, rows));
            return rows;
        });
    }

    private static boolean mightMatch(Filter filter, Map<String, String> knownColumns) {
        return StatisticsEvaluator.mightMatch(
                filter,
                field -> knownColumns.containsKey(field.name())
                        ? ColumnStatistics.ofConstant(knownColumns.get(field.name()), 1)
                        : ColumnStatistics.UNKNOWN);
    }

    private void addRows(
            Entry entry, Function<Entry, List<List<@Nullable Object>>> details, List<List<@Nullable Object>> rows) {
        try {
            for (List<@Nullable Object> detail : details.apply(entry)) {
                List<@Nullable Object> row =
                        new ArrayList<>(row(directory.catalogName(), entry.schema(), entry.name()));
                row.addAll(detail);
                rows.add(row);
            }
        } catch (LakehouseException e) {
            // One table that cannot be opened must not hide all the others; a query of it gives the reason.
            if (e.code() == ErrorCode.CANCELLED || e.code() == ErrorCode.IO) {
                throw e;
            }
        }
    }

    private static List<@Nullable Object> row(@Nullable Object... values) {
        return Arrays.asList(values);
    }

    private static String qualified(String table) {
        return Namespace.INFORMATION_SCHEMA + "." + table;
    }

    private static Field text(String name) {
        return Field.of(name, DataType.VARCHAR);
    }

    private static Field number(String name) {
        return Field.of(name, DataType.INTEGER);
    }

    /** Rows that are gathered for each scan, so that a query about one table opens no other. */
    private record FilteredRows(String name, Schema schema, Function<Filter, List<List<@Nullable Object>>> rows)
            implements Snapshot {
        @Override
        public List<ScanTask> planFiles(Filter filter, ScanMetrics metrics) {
            return MemorySnapshot.ofRows(name, schema, () -> rows.apply(filter)).planFiles(filter, metrics);
        }
    }
}
