package io.lakehouse.storage.table;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;

/** How wide and deep a table that we create or alter may be. */
public final class TableLimits {
    public static final int MAX_COLUMNS = 32_767;

    /** Below {@link DataType#MAX_DEPTH}, since a table's metadata wraps its columns in a few more levels. */
    private static final int MAX_DEPTH = 100;

    private TableLimits() {}

    static Schema check(Schema schema) {
        if (schema.size() > MAX_COLUMNS) {
            throw new LakehouseException(
                    ErrorCode.LIMIT_EXCEEDED, "A table can have at most " + MAX_COLUMNS + " columns");
        }
        for (Field column : schema.fields()) {
            if (column.type().depth() > MAX_DEPTH) {
                throw new LakehouseException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "Column '" + column.name() + "' is nested more than " + MAX_DEPTH + " levels deep");
            }
        }
        return schema;
    }
}
