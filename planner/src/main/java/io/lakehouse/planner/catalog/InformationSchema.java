package io.lakehouse.planner.catalog;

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
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The standard's tables that describe some catalogs. Their rows are gathered when they are scanned. */
final class InformationSchema {
    private static final String CHECK_CONSTRAINTS = "check_constraints";
    private static final String COLUMNS = "columns";
    private static final String KEY_COLUMN_USAGE = "key_column_usage";
    private static final String REFERENTIAL_CONSTRAINTS = "referential_constraints";
    private static final String SCHEMATA = "schemata";
    private static final String TABLE_CONSTRAINTS = "table_constraints";
    private static final String TABLES = "tables";
    private static final String VIEWS = "views";

    private static final List<Field> TABLE_NAME = texts("table_catalog", "table_schema", "table_name");
    private static final List<Field> CONSTRAINT_NAME =
            texts("constraint_catalog", "constraint_schema", "constraint_name");

    private final List<WarehouseDirectory> directories;

    InformationSchema(List<WarehouseDirectory> directories) {
        this.directories = directories;
    }

    static List<String> tableNames() {
        return List.of(
                CHECK_CONSTRAINTS,
                COLUMNS,
                KEY_COLUMN_USAGE,
                REFERENTIAL_CONSTRAINTS,
                SCHEMATA,
                TABLE_CONSTRAINTS,
                TABLES,
                VIEWS);
    }

    Snapshot table(TableName name, Namespace namespace) {
        return switch (name.name().toLowerCase(Locale.ROOT)) {
            case CHECK_CONSTRAINTS ->
                perEntry(CHECK_CONSTRAINTS, concat(CONSTRAINT_NAME, texts("check_clause")), Described::checks);
            case COLUMNS -> perEntry(COLUMNS, concat(TABLE_NAME, columnFields()), Described::columns);
            case KEY_COLUMN_USAGE -> keyColumnUsage();
            case REFERENTIAL_CONSTRAINTS -> referentialConstraints();
            case SCHEMATA -> schemata();
            case TABLE_CONSTRAINTS -> tableConstraints();
            case TABLES -> perEntry(TABLES, concat(TABLE_NAME, texts("table_type")), Described::table);
            case VIEWS -> perEntry(VIEWS, concat(TABLE_NAME, texts("view_definition")), Described::view);
            default -> throw namespace.notFound(name, tableNames());
        };
    }

    private Snapshot schemata() {
        return new FilteredRows(
                qualified(SCHEMATA),
                texts("catalog_name", "schema_name"),
                filter -> directories.stream()
                        .filter(directory -> mightMatch(filter, Map.of("catalog_name", directory.catalogName())))
                        .flatMap(directory -> directory.schemas().stream()
                                .map(schema -> Described.row(directory.catalogName(), schema)))
                        .toList());
    }

    private static List<Field> columnFields() {
        return List.of(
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
    }

    private Snapshot tableConstraints() {
        List<Field> details = texts("constraint_type", "is_deferrable", "initially_deferred");
        return perEntry(
                TABLE_CONSTRAINTS, concat(concat(CONSTRAINT_NAME, TABLE_NAME), details), Described::constraints);
    }

    private Snapshot keyColumnUsage() {
        List<Field> details =
                List.of(text("column_name"), number("ordinal_position"), number("position_in_unique_constraint"));
        return perEntry(KEY_COLUMN_USAGE, concat(concat(CONSTRAINT_NAME, TABLE_NAME), details), Described::keyColumns);
    }

    /** Always empty, for the tools that join it to the others. */
    private static Snapshot referentialConstraints() {
        List<Field> details = texts(
                "unique_constraint_catalog",
                "unique_constraint_schema",
                "unique_constraint_name",
                "match_option",
                "update_rule",
                "delete_rule");
        return new FilteredRows(
                qualified(REFERENTIAL_CONSTRAINTS), concat(CONSTRAINT_NAME, details), filter -> List.of());
    }

    /** A table with some rows for each table or view. */
    private Snapshot perEntry(
            String name, List<Field> fields, Function<Described, List<List<@Nullable Object>>> details) {
        return new FilteredRows(
                qualified(name),
                fields,
                filter -> directories.stream()
                        .flatMap(directory -> candidates(directory, filter))
                        .flatMap(entry -> rowsOrNone(entry, details).stream())
                        .toList());
    }

    private static Stream<Described> candidates(WarehouseDirectory directory, Filter filter) {
        if (!mightMatch(filter, Map.of("table_catalog", directory.catalogName()))) {
            return Stream.of();
        }
        return directory.schemas().stream()
                .filter(schema -> mightMatch(filter, Map.of("table_schema", schema)))
                .flatMap(schema -> directory.entries(schema).stream())
                .filter(entry -> mightMatch(filter, Map.of("table_schema", entry.schema(), "table_name", entry.name())))
                .map(entry -> new Described(directory, entry));
    }

    private static boolean mightMatch(Filter filter, Map<String, String> knownColumns) {
        return StatisticsEvaluator.mightMatch(
                filter,
                field -> knownColumns.containsKey(field.name())
                        ? ColumnStatistics.ofConstant(knownColumns.get(field.name()), 1)
                        : ColumnStatistics.UNKNOWN);
    }

    /** One table that cannot be opened must not hide all the others; a query of it gives the reason. */
    private static List<List<@Nullable Object>> rowsOrNone(
            Described entry, Function<Described, List<List<@Nullable Object>>> details) {
        try {
            return details.apply(entry);
        } catch (LakehouseException e) {
            if (e.code() == ErrorCode.CANCELLED || e.code().isOutage()) {
                throw e;
            }
            return List.of();
        }
    }

    private static String qualified(String table) {
        return Namespace.INFORMATION_SCHEMA + "." + table;
    }

    private static List<Field> concat(List<Field> first, List<Field> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    private static List<Field> texts(String... names) {
        return Stream.of(names).map(InformationSchema::text).toList();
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
        FilteredRows(String name, List<Field> fields, Function<Filter, List<List<@Nullable Object>>> rows) {
            this(name, new Schema(fields).withFreshIds(), rows);
        }

        @Override
        public List<ScanTask> planFiles(Filter filter, ScanMetrics metrics) {
            return MemorySnapshot.ofRows(name, schema, () -> rows.apply(filter)).planFiles(filter, metrics);
        }
    }
}
