package io.lakehouse.planner.analysis;

import io.lakehouse.planner.syntax.Places;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * The names by which the columns of a FROM clause are found.
 *
 * @param items the FROM items, through which qualified names are found
 * @param columns what an unqualified name can mean, in the order of {@code *}; USING puts one column here for two
 */
record Namespace(List<Item> items, List<Column> columns) {
    static final Namespace EMPTY = new Namespace(List.of(), List.of());

    Namespace {
        columns = ColumnList.of(columns);
    }

    /** A column at a position of the row. A hidden one is no part of {@code *}. */
    record Column(Label label, int index, boolean hidden) {
        String name() {
            return label.name();
        }

        Column shifted(int offset) {
            return new Column(label, index + offset, hidden);
        }
    }

    /** A FROM item. Its name is an alias, a table's full name, or empty. */
    record Item(List<String> name, List<Column> columns) {
        Item {
            columns = ColumnList.of(columns);
        }

        boolean isNamed(List<String> qualifier, boolean exactly) {
            int offset = name.size() - qualifier.size();
            for (int i = 0; offset >= 0 && i < qualifier.size(); i++) {
                String part = name.get(offset + i);
                if (exactly ? !part.equals(qualifier.get(i)) : !part.equalsIgnoreCase(qualifier.get(i))) {
                    return false;
                }
            }
            return offset >= 0;
        }
    }

    static Namespace ofColumns(List<String> name, List<Column> columns) {
        return new Namespace(List.of(new Item(name, columns)), columns);
    }

    static Namespace ofLabels(List<String> name, List<Label> labels) {
        return ofColumns(
                name,
                IntStream.range(0, labels.size())
                        .mapToObj(i -> new Column(labels.get(i), i, false))
                        .toList());
    }

    static Namespace of(List<String> name, List<Field> fields) {
        return ofLabels(
                name, fields.stream().map(field -> Label.of(field.name())).toList());
    }

    /** The column with exactly this name, else the one that has it in another case, else null. */
    static @Nullable Column find(List<Column> candidates, String name, SqlNode place) {
        List<Column> matches = ColumnList.of(candidates).named(name);
        preferring(matches, column -> !column.hidden());
        preferring(matches, column -> column.name().equals(name));
        if (matches.size() > 1) {
            throw Places.error(
                    ErrorCode.INVALID_STATEMENT,
                    place,
                    "Column '" + name + "' is ambiguous: qualify it with its table, or give the columns other names");
        }
        return matches.isEmpty() ? null : matches.get(0);
    }

    private static <T> void preferring(List<T> matches, Predicate<T> preferred) {
        if (matches.size() > 1 && matches.stream().anyMatch(preferred)) {
            matches.removeIf(preferred.negate());
        }
    }

    static LakehouseException tooManyNames(int names, int columns, SqlNode place) {
        return Places.error(
                ErrorCode.INVALID_STATEMENT, place, names + " column names are given for " + columns + " columns");
    }

    /** The columns of the items with this name; null if there is no such item. */
    @Nullable
    List<Column> columnsOf(List<String> qualifier) {
        List<Item> matches = new ArrayList<>(items);
        matches.removeIf(item -> !item.isNamed(qualifier, false));
        preferring(matches, item -> item.isNamed(qualifier, true));
        if (matches.size() == 1) {
            return matches.get(0).columns();
        }
        return matches.isEmpty()
                ? null
                : matches.stream().flatMap(item -> item.columns().stream()).toList();
    }

    /** The names of a row made of this one's columns and, from an offset on, another's. */
    Namespace followedBy(Namespace other, int offset) {
        List<Item> allItems = new ArrayList<>(items);
        other.items.forEach(item -> allItems.add(new Item(item.name(), shifted(item.columns(), offset))));
        List<Column> allColumns = new ArrayList<>(columns);
        allColumns.addAll(shifted(other.columns, offset));
        return new Namespace(allItems, allColumns);
    }

    /** One item of all the columns under an alias, with other names for the first of those that are visible. */
    Namespace aliased(String alias, List<String> names, SqlNode place) {
        List<Column> renamed = new ArrayList<>();
        int visible = 0;
        for (Column column : columns) {
            boolean rename = !column.hidden() && visible < names.size();
            renamed.add(
                    rename ? new Column(column.label().renamed(names.get(visible)), column.index(), false) : column);
            visible += column.hidden() ? 0 : 1;
        }
        if (names.size() > visible) {
            throw tooManyNames(names.size(), visible, place);
        }
        return ofColumns(List.of(alias), renamed);
    }

    /** Only the items that pass a test. */
    Namespace restricted(Predicate<Item> keep) {
        List<Item> kept = items.stream().filter(keep).toList();
        return new Namespace(
                kept, kept.stream().flatMap(item -> item.columns().stream()).toList());
    }

    private static List<Column> shifted(List<Column> columns, int offset) {
        return columns.stream().map(column -> column.shifted(offset)).toList();
    }
}
