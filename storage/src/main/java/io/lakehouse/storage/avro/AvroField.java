package io.lakehouse.storage.avro;

import io.lakehouse.storage.file.StoredField;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import java.util.List;
import java.util.Objects;
import org.apache.avro.Schema;

/**
 * A field of a file's schema, with its union resolved.
 *
 * @param branches the types of the union around the value; empty if there is none
 * @param children a record's fields, an array's element, or the key and value of either form of map
 */
record AvroField(
        int id, String name, Schema schema, List<Schema.Type> branches, boolean isMap, List<AvroField> children)
        implements StoredField {
    private static final int UUID_BYTES = 16;

    boolean isRecord() {
        return schema.getType() == Schema.Type.RECORD;
    }

    boolean isRepeated() {
        return isMap || schema.getType() == Schema.Type.ARRAY;
    }

    /** Empty if there is none. */
    String logicalType() {
        return Objects.requireNonNullElse(schema.getProp("logicalType"), "");
    }

    Field toField() {
        return Field.of(id, name, type())
                .withNullable(branches.contains(Schema.Type.NULL) || schema.getType() == Schema.Type.NULL);
    }

    DataType type() {
        List<Field> fields = children.stream().map(AvroField::toField).toList();
        String logical = logicalType();
        return switch (schema.getType()) {
            case NULL, UNION -> DataType.NULL;
            case BOOLEAN -> DataType.BOOLEAN;
            case INT ->
                switch (logical) {
                    case "date" -> DataType.DATE;
                    case "time-millis" -> DataType.TIME;
                    default -> DataType.INTEGER;
                };
            case LONG -> longType(logical);
            case FLOAT -> DataType.REAL;
            case DOUBLE -> DataType.DOUBLE;
            case STRING, ENUM -> DataType.VARCHAR;
            case BYTES, FIXED -> binaryType(logical);
            case RECORD -> logical.equals("variant") ? DataType.VARIANT : DataType.struct(fields);
            case ARRAY, MAP ->
                isMap ? DataType.map(fields.get(0).required(), fields.get(1)) : DataType.array(fields.get(0));
        };
    }

    private DataType longType(String logical) {
        boolean zoned = !logical.startsWith("local-") && !Objects.equals(schema.getObjectProp("adjust-to-utc"), false);
        return switch (logical.replace("local-", "")) {
            case "time-micros" -> DataType.TIME;
            case "timestamp-millis", "timestamp-micros" -> zoned ? DataType.TIMESTAMP_TZ : DataType.TIMESTAMP;
            case "timestamp-nanos" -> zoned ? DataType.TIMESTAMP_TZ_NANOS : DataType.TIMESTAMP_NANOS;
            default -> DataType.BIGINT;
        };
    }

    private DataType binaryType(String logical) {
        if (logical.equals("decimal") && schema.getObjectProp("precision") instanceof Integer precision) {
            return DataType.decimal(precision, schema.getObjectProp("scale") instanceof Integer scale ? scale : 0);
        }
        int length = schema.getType() == Schema.Type.FIXED ? schema.getFixedSize() : 0;
        return logical.equals("uuid") && length == UUID_BYTES ? DataType.UUID : DataType.fixedBinary(length);
    }
}
