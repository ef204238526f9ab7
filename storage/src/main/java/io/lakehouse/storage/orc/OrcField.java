package io.lakehouse.storage.orc;

import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.file.StoredField;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * A field of a file's schema. Iceberg keeps field ids, and the types that ORC lacks, in attributes.
 *
 * @param column its number, which counts all fields depth first from the root's 0
 */
record OrcField(
        int column,
        String name,
        Kind kind,
        int precision,
        int scale,
        Map<String, String> attributes,
        List<OrcField> children)
        implements StoredField {
    private static final int KIND = 1;
    private static final int SUBTYPES = 2;
    private static final int FIELD_NAMES = 3;
    private static final int PRECISION = 5;
    private static final int SCALE = 6;
    private static final int ATTRIBUTES = 7;

    private static final int MAX_DEPTH = 125;

    /** What Hive takes a decimal's scale to be if the type has no precision. */
    private static final int UNDECLARED_SCALE = 18;

    /** In the order of their numbers in the file. */
    enum Kind {
        BOOLEAN,
        BYTE,
        SHORT,
        INT,
        LONG,
        FLOAT,
        DOUBLE,
        STRING,
        BINARY,
        TIMESTAMP,
        LIST,
        MAP,
        STRUCT,
        UNION,
        DECIMAL,
        DATE,
        VARCHAR,
        CHAR,
        TIMESTAMP_INSTANT,
        GEOMETRY,
        GEOGRAPHY
    }

    /** The struct that each row is. */
    static OrcField parseRoot(List<Message> types) {
        OrcField root = parse(types, 0, "", 0);
        if (root.kind != Kind.STRUCT) {
            throw new LakehouseException(ErrorCode.UNSUPPORTED, "its rows are not structs");
        }
        return root;
    }

    private static OrcField parse(List<Message> types, int column, String name, int depth) {
        Damage.check(column < types.size(), "the schema lacks some of its fields");
        if (depth > MAX_DEPTH) {
            throw new LakehouseException(
                    ErrorCode.LIMIT_EXCEEDED, "its schema is nested more than " + MAX_DEPTH + " levels deep");
        }
        Message type = types.get(column);
        Damage.check(type.size(KIND) < Kind.values().length, "a field is of an unknown kind");
        Kind kind = Kind.values()[type.size(KIND)];
        List<Integer> subtypes = type.sizes(SUBTYPES);
        List<String> names = switch (kind) {
            case STRUCT -> type.texts(FIELD_NAMES);
            case LIST -> List.of("element");
            case MAP -> List.of("key", "value");
            case UNION -> Collections.nCopies(subtypes.size(), "variant");
            default -> List.of();
        };
        Damage.check(names.size() == subtypes.size(), "a field has the wrong number of parts");
        List<OrcField> children = new ArrayList<>();
        int next = column + 1;
        for (int i = 0; i < names.size(); i++) {
            Damage.check(subtypes.get(i) == next, "the schema's fields are out of order");
            children.add(parse(types, next, names.get(i), depth + 1));
            next = children.get(i).lastColumn() + 1;
        }
        return new OrcField(
                column, name, kind, type.size(PRECISION), type.size(SCALE), type.pairs(ATTRIBUTES), children);
    }

    private int lastColumn() {
        return children.isEmpty() ? column : children.get(children.size() - 1).lastColumn();
    }

    @Override
    public int id() {
        return numberAttribute("iceberg.id", Field.NO_ID);
    }

    private int numberAttribute(String key, int ifAbsent) {
        String value = attributes.get(key);
        try {
            return value == null ? ifAbsent : Integer.parseInt(value);
        } catch (NumberFormatException e) {
            throw Damage.of("the attribute " + key + " is not a number", e);
        }
    }

    private boolean hasAttribute(String key, String value) {
        return value.equals(attributes.get(key));
    }

    Field toField() {
        return Field.of(id(), name, type()).withNullable(!hasAttribute("iceberg.required", "true"));
    }

    DataType type() {
        boolean nanos = hasAttribute("iceberg.timestamp-unit", "NANOS");
        List<Field> fields = children.stream().map(OrcField::toField).toList();
        return switch (kind) {
            case BOOLEAN -> DataType.BOOLEAN;
            case BYTE -> DataType.TINYINT;
            case SHORT -> DataType.SMALLINT;
            case INT -> DataType.INTEGER;
            case LONG -> hasAttribute("iceberg.long-type", "TIME") ? DataType.TIME : DataType.BIGINT;
            case FLOAT -> DataType.REAL;
            case DOUBLE -> DataType.DOUBLE;
            case DECIMAL ->
                precision == 0
                        ? DataType.decimal(DataType.MAX_PRECISION, UNDECLARED_SCALE)
                        : DataType.decimal(precision, scale);
            case STRING, VARCHAR, CHAR -> DataType.VARCHAR;
            case BINARY, GEOMETRY, GEOGRAPHY ->
                hasAttribute("iceberg.binary-type", "UUID")
                        ? DataType.UUID
                        : DataType.fixedBinary(numberAttribute("iceberg.length", 0));
            case DATE -> DataType.DATE;
            case TIMESTAMP -> nanos ? DataType.TIMESTAMP_NANOS : DataType.TIMESTAMP;
            case TIMESTAMP_INSTANT -> nanos ? DataType.TIMESTAMP_TZ_NANOS : DataType.TIMESTAMP_TZ;
            case LIST -> DataType.array(fields.get(0));
            case MAP -> DataType.map(fields.get(0).required(), fields.get(1));
            case STRUCT -> hasAttribute("iceberg.struct-type", "VARIANT") ? DataType.VARIANT : DataType.struct(fields);
            case UNION -> throw new LakehouseException(ErrorCode.UNSUPPORTED, "the field '" + name + "' is a union");
        };
    }
}
