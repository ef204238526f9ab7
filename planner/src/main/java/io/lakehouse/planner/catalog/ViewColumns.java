package io.lakehouse.planner.catalog;

import io.lakehouse.storage.table.View;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Keeps, in a view's properties, what its query called the columns that the view calls something else. */
public final class ViewColumns {
    private static final String PREFIX = "lakehouse.query-column.";

    private ViewColumns() {}

    /** The properties of a new view, given its query's names for the columns and its own. */
    public static Map<String, String> remember(
            Map<String, String> properties, List<String> queryNames, List<String> viewNames) {
        Map<String, String> all = forget(properties);
        for (int i = 0; i < viewNames.size(); i++) {
            if (!queryNames.get(i).equals(viewNames.get(i))) {
                all.put(PREFIX + i, queryNames.get(i));
            }
        }
        return all;
    }

    /** A copy of the properties without what {@link #remember} adds. */
    public static Map<String, String> forget(Map<String, String> properties) {
        Map<String, String> own = new HashMap<>(properties);
        own.keySet().removeIf(key -> key.startsWith(PREFIX));
        return own;
    }

    static List<String> queryNames(View view) {
        return IntStream.range(0, view.schema().size())
                .mapToObj(i -> view.properties()
                        .getOrDefault(PREFIX + i, view.schema().field(i).name()))
                .toList();
    }
}
