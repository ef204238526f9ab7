package io.lakehouse.planner.catalog;

import io.lakehouse.execution.function.DecimalRules;
import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.planner.api.Directory;
import io.lakehouse.storage.type.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rows that one table or view has in the tables of the {@link InformationSchema}. */
record Described(WarehouseDirectory directory, Directory.Entry entry) {
    List<List<@Nullable Object>> table() {
        return List.of(tableRow(isView() ? "VIEW" : "BASE TABLE"));
    }

    List<List<@Nullable Object>> view() {
        Optional<String> sql = isView() ? directory.viewText(entry) : Optional.empty();
        return sql.isPresent() ? List.of(tableRow(sql.get())) : List.of();
    }

    List<List<@Nullable Object>> columns() {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Directory.Column column : directory.describe(entry).columns()) {
            Field field = column.field();
            boolean exact = TypeRules.isExact(field.type().kind());
            rows.add(tableRow(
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

    List<List<@Nullable Object>> constraints() {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        if (!key().isEmpty()) {
            rows.add(named(entry.keyName(), tableRow("PRIMARY KEY", "NO", "NO")));
        }
        if (!isView()) {
            directory.checks(entry).forEach(check -> rows.add(named(check.name(), tableRow("CHECK", "NO", "NO"))));
        }
        return rows;
    }

    List<List<@Nullable Object>> keyColumns() {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (String column : key()) {
            rows.add(named(entry.keyName(), tableRow(column, rows.size() + 1, null)));
        }
        return rows;
    }

    List<List<@Nullable Object>> checks() {
        if (isView()) {
            return List.of();
        }
        return directory.checks(entry).stream()
                .map(check -> named(check.name(), row(check.sql())))
                .toList();
    }

    static List<@Nullable Object> row(@Nullable Object... values) {
        return Arrays.asList(values);
    }

    private boolean isView() {
        return entry.kind() == Directory.Kind.VIEW;
    }

    private List<String> key() {
        return isView() ? List.of() : directory.describe(entry).key();
    }

    private List<@Nullable Object> tableRow(@Nullable Object... details) {
        return named(entry.name(), row(details));
    }

    /** A row that starts with the three parts of a name in the entry's schema. */
    private List<@Nullable Object> named(String name, List<@Nullable Object> details) {
        List<@Nullable Object> row = new ArrayList<>(row(directory.catalogName(), entry.schema(), name));
        row.addAll(details);
        return row;
    }
}
