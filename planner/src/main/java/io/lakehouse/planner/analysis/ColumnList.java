package io.lakehouse.planner.analysis;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import java.util.TreeMap;

/** Columns that get an index by name once they are searched often, as those of a wide table are. Not thread-safe. */
final class ColumnList extends AbstractList<Namespace.Column> implements RandomAccess {
    private static final int UNINDEXED_SEARCHES = 32;

    private final List<Namespace.Column> columns;
    private final Map<String, List<Namespace.Column>> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private int searches;

    private ColumnList(List<Namespace.Column> columns) {
        this.columns = columns;
    }

    static ColumnList of(List<Namespace.Column> columns) {
        return columns instanceof ColumnList list ? list : new ColumnList(columns);
    }

    /** Those with this name in any case, in a list that may be changed. */
    List<Namespace.Column> named(String name) {
        if (columns.size() > 1 && ++searches == UNINDEXED_SEARCHES) {
            for (Namespace.Column column : columns) {
                byName.computeIfAbsent(column.name(), first -> new ArrayList<>())
                        .add(column);
            }
        }
        List<Namespace.Column> matches = new ArrayList<>();
        for (Namespace.Column column : byName.isEmpty() ? columns : byName.getOrDefault(name, List.of())) {
            if (column.name().equalsIgnoreCase(name)) {
                matches.add(column);
            }
        }
        return matches;
    }

    @Override
    public Namespace.Column get(int index) {
        return columns.get(index);
    }

    @Override
    public int size() {
        return columns.size();
    }
}
