package io.lakehouse.storage.arrow;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.error.Suggestions;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;

/** Finds the fields of a snapshot by the names that a caller gave. */
final class ColumnLookup {
    private final List<Field> columns = new ArrayList<>();

    ColumnLookup(Snapshot snapshot) {
        columns.addAll(snapshot.schema().fields());
        columns.addAll(snapshot.hiddenColumns());
    }

    Field column(String name) {
        return among(columns, name);
    }

    /** A column, or else a member of a struct written as {@code column.member}. */
    Field columnOrMember(String path) {
        int dot = path.lastIndexOf('.');
        if (dot < 0 || new Schema(columns).indexOf(path) >= 0) {
            return column(path);
        }
        DataType parent = columnOrMember(path.substring(0, dot)).type();
        return among(parent.kind() == TypeKind.STRUCT ? parent.children() : List.of(), path.substring(dot + 1));
    }

    private static Field among(List<Field> fields, String name) {
        Schema schema = new Schema(fields);
        int index = schema.indexOf(name);
        if (index < 0) {
            throw new LakehouseException(
                    ErrorCode.COLUMN_NOT_FOUND,
                    "There is no column '" + name + "'." + Suggestions.didYouMean(name, schema.names()));
        }
        return schema.field(index);
    }
}
