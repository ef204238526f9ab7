package io.lakehouse.sqllogic.random;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

/** The columns that an expression may name. */
record Scope(List<Column> columns) {
    static final Scope EMPTY = new Scope(List.of());

    record Column(String sql, ValueKind kind) {}

    Scope plus(Scope other) {
        return new Scope(Stream.concat(columns.stream(), other.columns.stream()).toList());
    }

    List<String> ofKind(ValueKind kind) {
        return columns.stream()
                .filter(column -> column.kind() == kind)
                .map(Column::sql)
                .toList();
    }

    /** Every column, as an order in which only equal rows tie. */
    String totalOrder() {
        return columns.stream().map(Column::sql).collect(joining(", "));
    }
}
