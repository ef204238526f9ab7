package io.lakehouse.sqllogic.write;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** What a table of whole numbers should hold. Its first column is the unique key {@code id}. */
final class ModelTable {
    /** A column after the key. The number identifies it through renames, and is never used again. */
    record Column(int number, String name) {}

    /** A row; a column without a value is null. */
    record Row(long id, Map<Integer, Long> values) {
        Long get(Column column) {
            return values.get(column.number());
        }

        Row with(Column column, Long value) {
            Map<Integer, Long> changed = new HashMap<>(values);
            changed.put(column.number(), value);
            return new Row(id, changed);
        }
    }

    private final List<Column> columns;
    private final SortedMap<Long, Row> rows = new TreeMap<>();

    ModelTable(List<Column> columns) {
        this.columns = new ArrayList<>(columns);
    }

    ModelTable copy() {
        ModelTable copy = new ModelTable(columns);
        copy.rows.putAll(rows);
        return copy;
    }

    /** The columns, which the caller may change. */
    List<Column> columns() {
        return columns;
    }

    List<Row> rows() {
        return List.copyOf(rows.values());
    }

    void put(Row row) {
        rows.put(row.id(), row);
    }

    void remove(Row row) {
        rows.remove(row.id());
    }

    void clear() {
        rows.clear();
    }

    String text(Row row, String separator) {
        return row.id()
                + columns.stream().map(column -> separator + row.get(column)).collect(joining());
    }

    /** The rows as {@link Client#rows} gives them for {@code SELECT * .. ORDER BY id}. */
    List<String> lines() {
        return rows.values().stream().map(row -> text(row, " ")).toList();
    }
}
