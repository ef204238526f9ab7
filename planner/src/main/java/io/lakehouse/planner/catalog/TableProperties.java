package io.lakehouse.planner.catalog;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.error.Suggestions;
import io.lakehouse.storage.table.Table;

/** Looks up a table's properties by the keys that users type. */
public final class TableProperties {
    private TableProperties() {}

    /** The value, or an error that suggests the nearest key. */
    public static String require(Table table, String key) {
        String value = table.properties().get(key);
        if (value == null) {
            throw new LakehouseException(
                    ErrorCode.INVALID_OPTION,
                    table.place().name() + " has no property '" + key + "'."
                            + Suggestions.didYouMean(key, table.properties().keySet()));
        }
        return value;
    }
}
