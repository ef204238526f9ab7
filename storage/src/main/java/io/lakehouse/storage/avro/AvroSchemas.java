package io.lakehouse.storage.avro;

import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.Field;
import java.util.List;
import java.util.Objects;
import org.apache.avro.JsonProperties;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;

/**
 * Parses a file's schema into fields. The schema serves only as a description of bytes: no datum reader ever sees it,
 * so its names and properties cannot cause a Java class to be loaded.
 */
final class AvroSchemas {
    /** A named type may be used many times, or inside itself, so a short schema can stand for an endless tree. */
    private static final int MAX_FIELDS = 100_000;

    private static final int MAX_DEPTH = 125;

    private int fieldCount;

    private AvroSchemas() {}

    /** The record that each row is. */
    static AvroField parse(String json) {
        Schema schema;
        try {
            schema = new Schema.Parser(NameValidator.NO_VALIDATION)
                    .setValidateDefaults(false)
                    .parse(json);
        } catch (RuntimeException e) {
            throw Damage.of("its schema cannot be parsed", e);
        }
        if (schema.getType() != Schema.Type.RECORD) {
            throw new LakehouseException(ErrorCode.UNSUPPORTED, "its rows are not records");
        }
        return new AvroSchemas().field(Field.NO_ID, schema.getName(), schema, 0);
    }

    private AvroField field(int id, String name, Schema declared, int depth) {
        if (depth > MAX_DEPTH || ++fieldCount > MAX_FIELDS) {
            throw new LakehouseException(ErrorCode.LIMIT_EXCEEDED, "its schema is recursive, too deep or too large");
        }
        List<Schema> branches = declared.isUnion() ? declared.getTypes() : List.of();
        List<Schema> values = branches.stream()
                .filter(branch -> branch.getType() != Schema.Type.NULL)
                .toList();
        if (values.size() > 1) {
            throw new LakehouseException(ErrorCode.UNSUPPORTED, "the field '" + name + "' is a union of several types");
        }
        Schema schema = values.isEmpty() ? declared : values.get(0);
        boolean entryArray = isArrayOfEntries(schema);
        return new AvroField(
                id,
                name,
                schema,
                branches.stream().map(Schema::getType).toList(),
                entryArray || schema.getType() == Schema.Type.MAP,
                children(entryArray ? schema.getElementType() : schema, depth + 1));
    }

    /** The form of a map whose keys are not strings. */
    private static boolean isArrayOfEntries(Schema schema) {
        return schema.getType() == Schema.Type.ARRAY
                && Objects.equals(schema.getProp("logicalType"), "map")
                && schema.getElementType().getType() == Schema.Type.RECORD
                && schema.getElementType().getFields().size() == 2;
    }

    private List<AvroField> children(Schema schema, int depth) {
        return switch (schema.getType()) {
            case RECORD ->
                schema.getFields().stream().map(member -> member(member, depth)).toList();
            case ARRAY -> List.of(field(id(schema, "element-id"), "element", schema.getElementType(), depth));
            case MAP ->
                List.of(
                        field(id(schema, "key-id"), "key", Schema.create(Schema.Type.STRING), depth),
                        field(id(schema, "value-id"), "value", schema.getValueType(), depth));
            default -> List.of();
        };
    }

    /** Iceberg keeps a name that Avro does not allow in a property. */
    private AvroField member(Schema.Field member, int depth) {
        String name = Objects.requireNonNullElse(member.getProp("iceberg-field-name"), member.name());
        return field(id(member, "field-id"), name, member.schema(), depth);
    }

    private static int id(JsonProperties properties, String key) {
        return properties.getObjectProp(key) instanceof Integer id ? id : Field.NO_ID;
    }
}
