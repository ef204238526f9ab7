package io.lakehouse.planner.catalog;

import io.lakehouse.storage.table.View;
import java.util.HashMap;
import java.util.Map;

/**
 * Keeps, in a view's properties, the name under which its own catalog was attached when it was made. In the view's text
 * that name goes on meaning its own catalog, whatever a later session calls it.
 */
public final class ViewCatalog {
    private static final String KEY = "lakehouse.own-catalog";

    private ViewCatalog() {}

    /** The properties of a new view in this catalog. */
    public static Map<String, String> remember(Map<String, String> properties, Attachment home) {
        Map<String, String> all = new HashMap<>(properties);
        all.remove(KEY);
        if (!home.isConnected()) {
            all.put(KEY, home.name());
        }
        return all;
    }

    static String of(View view) {
        return view.properties().getOrDefault(KEY, Attachment.CONNECTED);
    }
}
