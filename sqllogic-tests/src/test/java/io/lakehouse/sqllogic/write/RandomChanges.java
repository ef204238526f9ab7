package io.lakehouse.sqllogic.write;

import static java.util.stream.Collectors.joining;

import io.lakehouse.sqllogic.TableVariant;
import io.lakehouse.sqllogic.write.ModelTable.Column;
import io.lakehouse.sqllogic.write.ModelTable.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;

/** Makes random statements on the table {@code t}, and applies each to a model as it does so. */
final class RandomChanges {
    static final Column PARTITION = new Column(0, "pt");
    static final Column FIRST = new Column(1, "c1");

    private static final int DISTINCT_VALUES = 4;
    private static final int MAX_NEW_ROWS = 8;
    private static final int MAX_COLUMNS = 5;

    /** A statement and the update count that it must give. */
    record Change(String sql, long count) {}

    private record Condition(String sql, Predicate<Row> test) {}

    private final Random random;
    private final boolean repartitions;
    private final boolean renamesAndDrops;
    private long nextId;
    private int nextColumn = 2;
    private boolean bucketed;

    RandomChanges(Random random, TableVariant variant) {
        this.repartitions = variant.format().equals("iceberg");
        this.renamesAndDrops = !variant.format().equals("hudi");
        this.random = random;
    }

    Change changeRows(ModelTable table) {
        return switch (random.nextInt(20)) {
            case 0 -> overwrite(table);
            case 1, 2, 3, 4 -> delete(table);
            case 5, 6, 7, 8 -> update(table);
            case 9, 10, 11, 12 -> merge(table);
            case 13 -> insertFromItself(table);
            default -> insert(table, "INTO");
        };
    }

    /** An update that changes a row or more, if there are any, before it divides by zero on the last. */
    String failingUpdate(ModelTable table) {
        List<Row> rows = table.rows();
        return "UPDATE t SET pt = 1 / (id - " + rows.get(rows.size() - 1).id() + ")";
    }

    Change changeShape(ModelTable table) {
        List<Column> columns = table.columns();
        int position = 1 + random.nextInt(columns.size() - 1);
        Column column = columns.get(position);
        int choice = random.nextInt(5);
        if (choice == 0 && repartitions) {
            bucketed = !bucketed;
            return alter((bucketed ? "ADD" : "DROP") + " PARTITION FIELD bucket(2, id)");
        }
        if (choice == 1 && renamesAndDrops) {
            columns.set(position, new Column(column.number(), freeName(table)));
            return alter("RENAME COLUMN " + column.name() + " TO "
                    + columns.get(position).name());
        }
        if (choice == 2 || (!renamesAndDrops && columns.size() == MAX_COLUMNS)) {
            return alter("ALTER COLUMN " + column.name() + " TYPE BIGINT");
        }
        if (columns.size() == MAX_COLUMNS || (choice == 3 && renamesAndDrops && columns.size() > 2)) {
            columns.remove(position);
            return alter("DROP COLUMN " + column.name());
        }
        Column added = new Column(nextColumn++, freeName(table));
        columns.add(added);
        return alter("ADD COLUMN " + added.name() + " INT");
    }

    private static Change alter(String action) {
        return new Change("ALTER TABLE t " + action, 0);
    }

    /** Names come from a small set, so that those of dropped columns come back. */
    private static String freeName(ModelTable table) {
        List<String> taken = table.columns().stream().map(Column::name).toList();
        int suffix = 1;
        while (taken.contains("c" + suffix)) {
            suffix++;
        }
        return "c" + suffix;
    }

    private Change insert(ModelTable table, String verb) {
        List<Row> rows = newRows(table);
        rows.forEach(table::put);
        return new Change("INSERT " + verb + " t " + values(table, rows), rows.size());
    }

    private Change overwrite(ModelTable table) {
        table.clear();
        return insert(table, "OVERWRITE");
    }

    private Change insertFromItself(ModelTable table) {
        Condition condition = condition(table);
        List<Row> rows = table.rows().stream().filter(condition.test()).toList();
        long shift = nextId;
        nextId += shift;
        rows.forEach(row -> table.put(new Row(row.id() + shift, row.values())));
        String sql = "INSERT INTO t SELECT id + " + shift + ", " + names(table) + " FROM t WHERE " + condition.sql();
        return new Change(sql, rows.size());
    }

    private Change delete(ModelTable table) {
        Condition condition = condition(table);
        List<Row> rows = table.rows().stream().filter(condition.test()).toList();
        rows.forEach(table::remove);
        return new Change("DELETE FROM t WHERE " + condition.sql(), rows.size());
    }

    private Change update(ModelTable table) {
        Condition condition = condition(table);
        Column target = column(table);
        Column source = column(table);
        List<Row> rows = table.rows().stream().filter(condition.test()).toList();
        for (Row row : rows) {
            Long old = row.get(source);
            table.put(row.with(target, old == null ? null : (old + 1) % DISTINCT_VALUES));
        }
        String assignment = target.name() + " = (" + source.name() + " + 1) % " + DISTINCT_VALUES;
        return new Change("UPDATE t SET " + assignment + " WHERE " + condition.sql(), rows.size());
    }

    private Change merge(ModelTable table) {
        Condition deleteMatched = condition(table);
        Condition deleteUnmatched = equality(table);
        List<Row> source = new ArrayList<>(newRows(table));
        long count = source.size();
        for (Row row : table.rows()) {
            if (random.nextInt(3) == 0) {
                Row replacement = row(table, row.id());
                source.add(replacement);
                table.put(replacement);
                count++;
                if (deleteMatched.test().test(row)) {
                    table.remove(row);
                }
            } else if (deleteUnmatched.test().test(row)) {
                table.remove(row);
                count++;
            }
        }
        source.stream().filter(row -> row.id() >= firstNewId(source)).forEach(table::put);
        String sql = "MERGE INTO t USING (" + values(table, source) + ") s (id, " + names(table) + ") ON t.id = s.id"
                + " WHEN MATCHED AND " + deleteMatched.sql() + " THEN DELETE"
                + " WHEN MATCHED THEN UPDATE SET *"
                + " WHEN NOT MATCHED THEN INSERT *"
                + " WHEN NOT MATCHED BY SOURCE AND " + deleteUnmatched.sql() + " THEN DELETE";
        return new Change(sql, count);
    }

    private static long firstNewId(List<Row> source) {
        return source.get(0).id();
    }

    private Condition condition(ModelTable table) {
        Column column = column(table);
        long bound = random.nextLong(nextId + 1);
        return switch (random.nextInt(6)) {
            case 0 -> new Condition("t." + column.name() + " IS NULL", row -> row.get(column) == null);
            case 1 -> new Condition("t.id >= " + bound, row -> row.id() >= bound);
            case 2 -> new Condition("t.id % 3 = " + bound % 3, row -> row.id() % 3 == bound % 3);
            case 3 -> subquery(table, column);
            case 4 -> both(equality(table), condition(table));
            default -> equality(table);
        };
    }

    private Condition equality(ModelTable table) {
        Column column = column(table);
        Long value = random.nextLong(DISTINCT_VALUES);
        return new Condition("t." + column.name() + " = " + value, row -> value.equals(row.get(column)));
    }

    private static Condition subquery(ModelTable table, Column column) {
        List<Long> ids = table.rows().stream()
                .filter(row -> row.get(column) != null && row.get(column) > 1)
                .map(row -> row.id() + 1)
                .toList();
        return new Condition(
                "t.id IN (SELECT o.id + 1 FROM t o WHERE o." + column.name() + " > 1)", row -> ids.contains(row.id()));
    }

    private static Condition both(Condition left, Condition right) {
        return new Condition(left.sql() + " AND " + right.sql(), left.test().and(right.test()));
    }

    private Column column(ModelTable table) {
        return table.columns().get(random.nextInt(table.columns().size()));
    }

    private List<Row> newRows(ModelTable table) {
        List<Row> rows = new ArrayList<>();
        for (int i = random.nextInt(MAX_NEW_ROWS); i >= 0; i--) {
            rows.add(row(table, nextId++));
        }
        return rows;
    }

    private Row row(ModelTable table, long id) {
        Row row = new Row(id, Map.of());
        for (Column column : table.columns()) {
            long value = random.nextLong(DISTINCT_VALUES + 1);
            row = row.with(column, value == DISTINCT_VALUES ? null : value);
        }
        return row;
    }

    private static String values(ModelTable table, List<Row> rows) {
        return rows.stream().map(row -> "(" + table.text(row, ", ") + ")").collect(joining(", ", "VALUES ", ""));
    }

    private static String names(ModelTable table) {
        return table.columns().stream().map(Column::name).collect(joining(", "));
    }
}
