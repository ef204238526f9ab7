package io.lakehouse.planner.api;

import io.lakehouse.storage.type.DataType;
import java.util.Optional;

/**
 * A column of a result.
 *
 * @param nullable false only if no row can be null
 * @param origin the table column that it shows unchanged, if there is one
 */
public record ResultColumn(String label, DataType type, boolean nullable, Optional<Origin> origin) {
    /** A nullable column that comes from no table. */
    public static ResultColumn of(String label, DataType type) {
        return new ResultColumn(label, type, true, Optional.empty());
    }

    /** A column of a table. */
    public record Origin(String catalog, String schema, String table, String column) {}
}
