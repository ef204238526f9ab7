package io.lakehouse.planner.statement.inspection;

import static java.util.stream.Collectors.joining;

import io.lakehouse.planner.catalog.Namespace;
import io.lakehouse.planner.catalog.SqlText;
import io.lakehouse.planner.catalog.TableProperties;
import io.lakehouse.planner.parser.Parser;
import io.lakehouse.planner.statement.PlannedQuery;
import io.lakehouse.planner.statement.StatementContext;
import io.lakehouse.planner.syntax.Inspection;
import io.lakehouse.planner.syntax.QualifiedName;
import io.lakehouse.planner.transaction.OpenTable;
import io.lakehouse.storage.catalog.Catalog;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** The reports on one table, view or query. */
final class RelationReports {
    private final StatementContext context;

    RelationReports(StatementContext context) {
        this.context = context;
    }

    Report report(Inspection inspection) {
        if (inspection instanceof Inspection.ShowCreate show) {
            return Report.ofValues(() -> Stream.of(createStatement(show.name())), "create_statement");
        }
        if (inspection instanceof Inspection.ShowProperties show) {
            return Report.of(() -> properties(show), "key", "value");
        }
        if (inspection instanceof Inspection.DescribeTable describe) {
            return columnReport(() -> describe(describe));
        }
        Inspection.DescribeQuery describe = (Inspection.DescribeQuery) inspection;
        return columnReport(() -> queryColumns(describe.query()));
    }

    private static Report columnReport(Supplier<Stream<List<@Nullable String>>> rows) {
        return Report.of(rows, "column_name", "data_type", "is_nullable", "column_default", "comment");
    }

    private String createStatement(QualifiedName typed) {
        Namespace namespace = context.around(typed).namespace();
        Catalog.Entry entry = namespace.entry(typed);
        if (entry.isView()) {
            return CreateStatements.view(entry.name(), namespace.loadView(entry.name()));
        }
        return CreateStatements.table(context.open(typed));
    }

    private Stream<List<@Nullable String>> properties(Inspection.ShowProperties show) {
        Table table = context.open(show.table()).table();
        String key = show.key();
        if (key != null) {
            return Stream.of(Report.row(key, TableProperties.require(table, key)));
        }
        return new TreeMap<>(table.properties())
                .entrySet().stream().map(property -> Report.row(property.getKey(), property.getValue()));
    }

    private Stream<List<@Nullable String>> describe(Inspection.DescribeTable describe) {
        Namespace namespace = context.around(describe.table()).namespace();
        Optional<Catalog.Entry> entry = namespace.catalog().find(namespace.qualify(describe.table()));
        if (entry.isEmpty()) {
            // Metadata tables and those of the information schema are known only to queries.
            return queryColumns(Parser.parseQuery(
                    "SELECT * FROM " + SqlText.path(describe.table().parts())));
        }
        if (entry.get().isView()) {
            return columns(namespace.loadView(entry.get().name()).schema());
        }
        OpenTable table = context.open(describe.table());
        Stream<List<@Nullable String>> columns = columns(table.snapshot().schema());
        return describe.extended() ? Stream.concat(columns, details(table)) : columns;
    }

    private static Stream<List<@Nullable String>> details(OpenTable table) {
        Snapshot snapshot = table.snapshot();
        Map<String, String> details = new LinkedHashMap<>();
        details.put("format", table.table().format());
        details.put("location", table.table().place().location());
        details.put("comment", table.table().comment().orElse(""));
        details.put("partitioned by", list(snapshot.partitioning()));
        details.put("ordered by", list(snapshot.sortOrder()));
        details.put("hidden columns", list(snapshot.hiddenColumns()));
        return details.entrySet().stream()
                .filter(detail -> !detail.getValue().isEmpty())
                .map(detail -> Report.row("# " + detail.getKey(), detail.getValue(), null, null, null));
    }

    private static String list(List<?> items) {
        return items.stream().map(Object::toString).collect(joining(", "));
    }

    private Stream<List<@Nullable String>> queryColumns(SqlNode query) {
        return columns(new Schema(PlannedQuery.plan(query, context).columns().stream()
                .map(column -> Field.of(column.label(), column.type()).withNullable(column.nullable()))
                .toList()));
    }

    private static Stream<List<@Nullable String>> columns(Schema schema) {
        return schema.fields().stream()
                .map(field -> Report.row(
                        field.name(),
                        field.type().toString(),
                        field.nullable() ? "YES" : "NO",
                        SqlText.defaultOf(field).orElse(null),
                        field.comment()));
    }
}
