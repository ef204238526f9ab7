package io.lakehouse.storage.parquet.schema;

import io.lakehouse.storage.file.StoredField;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/**
 * A field of a file's schema, with the wrapper groups of lists and maps resolved.
 *
 * @param column for a primitive, its position among the column chunks of a row group; otherwise -1
 * @param path the stored names from the root, wrapper groups included
 * @param children a list's element, a map's key and value, or the stored fields of a struct or variant
 */
public record ParquetField(
        Shape shape,
        SchemaElement element,
        boolean nullable,
        Levels levels,
        int column,
        List<String> path,
        List<ParquetField> children)
        implements StoredField {
    private static final int INT96_BYTES = 12;

    /** What a field is made of. */
    public enum Shape {
        PRIMITIVE,
        STRUCT,
        LIST,
        MAP,
        VARIANT
    }

    @Override
    public int id() {
        return element.isSetField_id() ? element.getField_id() : Field.NO_ID;
    }

    @Override
    public String name() {
        return element.getName();
    }

    public String dottedPath() {
        return String.join(".", path);
    }

    public Type physicalType() {
        return element.getType();
    }

    /** The bytes of a PLAIN value, or 0 for booleans and byte strings of varying length. */
    public int width() {
        return switch (physicalType()) {
            case BOOLEAN, BYTE_ARRAY -> 0;
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            case INT96 -> INT96_BYTES;
            case FIXED_LEN_BYTE_ARRAY -> element.getType_length();
        };
    }

    /** The primitives at or below this field, in order. */
    public Stream<ParquetField> leaves() {
        return shape == Shape.PRIMITIVE ? Stream.of(this) : children.stream().flatMap(ParquetField::leaves);
    }

    /** The type that this field is read as when no other is asked for. */
    public DataType type() {
        return switch (shape) {
            case PRIMITIVE -> StoredType.of(this).type();
            case STRUCT ->
                DataType.struct(children.stream().map(ParquetField::toField).toList());
            case LIST -> DataType.array(children.get(0).toField().withName("element"));
            case MAP ->
                DataType.map(
                        children.get(0).toField().withName("key").required(),
                        children.get(1).toField().withName("value"));
            case VARIANT -> DataType.VARIANT;
        };
    }

    public Field toField() {
        return Field.of(id(), name(), type()).withNullable(nullable);
    }
}
