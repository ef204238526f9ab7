package io.lakehouse.storage.iceberg.schema;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.TypeKind;

/** Fits SQL's types to Iceberg's. */
public final class StoredTypes {
    private StoredTypes() {}

    /** The schema exactly as it will read back: small integers become int, and types that Iceberg lacks are refused. */
    public static TableSchema of(TableSchema schema) {
        Schema widened = new Schema(
                schema.columns().fields().stream().map(StoredTypes::of).toList());
        return SchemaJson.read(SchemaJson.write(schema.withColumns(widened)));
    }

    private static Field of(Field field) {
        DataType type = field.type();
        if (type.kind().isInterval()) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED, "Cannot store '" + field.name() + "': Iceberg has no type for " + type);
        }
        if (type.kind() == TypeKind.TINYINT || type.kind() == TypeKind.SMALLINT) {
            return field.withType(DataType.INTEGER);
        }
        return field.withType(
                type.withChildren(type.children().stream().map(StoredTypes::of).toList()));
    }
}
