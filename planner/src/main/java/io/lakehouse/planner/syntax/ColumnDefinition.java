package io.lakehouse.planner.syntax;

import io.lakehouse.storage.type.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A column in CREATE TABLE or ADD COLUMN.
 *
 * @param type with the NOT NULL marks and comments of nested fields
 * @param generatedAs the expression of {@code GENERATED ALWAYS AS (..)}
 */
public record ColumnDefinition(
        String name,
        DataType type,
        boolean nullable,
        @Nullable Fragment defaultValue,
        @Nullable Fragment generatedAs,
        @Nullable Identity identity,
        @Nullable String comment) {

    /** {@code GENERATED ALWAYS|BY DEFAULT AS IDENTITY [(START WITH start INCREMENT BY step)]}. */
    public record Identity(boolean always, long start, long step) {}
}
