package io.lakehouse.storage.iceberg.avro;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;

/**
 * One type of a file's Avro schema, as much of it as reading needs. Names play no part: fields are known by their ids.
 *
 * @param fieldId the id of the record field that has this type, or {@link Field#NO_ID}
 * @param nullBranch for a union of null and this type, the index of null; otherwise -1
 * @param children a record's fields, or the item of an array or map
 */
public record AvroShape(Schema.Type type, int fieldId, int nullBranch, int fixedSize, List<AvroShape> children) {
    private static final int MAX_DEPTH = 16;

    static AvroShape parse(String json) {
        try {
            Schema.Parser parser = new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false);
            return of(parser.parse(json), Field.NO_ID, -1, 0);
        } catch (LakehouseException e) {
            throw e;
        } catch (RuntimeException e) {
            // Avro's parser fails in many ways on text that is no schema.

            throw AvroInput.damaged("its schema cannot be parsed: " + e.getMessage());
        }
    }

    private static AvroShape of(Schema schema, int fieldId, int nullBranch, int depth) {
        if (depth > MAX_DEPTH) {
            throw AvroInput.damaged("its schema is nested too deeply");
        }
        if (schema.isUnion()) {
            return ofUnion(schema.getTypes(), fieldId, depth);
        }
        List<AvroShape> children = switch (schema.getType()) {
            case RECORD ->
                schema.getFields().stream()
                        .map(field -> of(field.schema(), idOf(field), -1, depth + 1))
                        .toList();
            case ARRAY -> List.of(of(schema.getElementType(), Field.NO_ID, -1, depth + 1));
            case MAP -> List.of(of(schema.getValueType(), Field.NO_ID, -1, depth + 1));
            default -> List.of();
        };
        int fixedSize = schema.getType() == Schema.Type.FIXED ? schema.getFixedSize() : 0;
        return new AvroShape(schema.getType(), fieldId, nullBranch, fixedSize, children);
    }

    private static AvroShape ofUnion(List<Schema> branches, int fieldId, int depth) {
        int nullBranch = branches.stream().map(Schema::getType).toList().indexOf(Schema.Type.NULL);
        if (branches.size() != 2 || nullBranch < 0) {
            throw AvroInput.damaged("its schema has a union that is not an optional value");
        }
        return of(branches.get(1 - nullBranch), fieldId, nullBranch, depth + 1);
    }

    private static int idOf(Schema.Field field) {
        Object id = field.getObjectProp("field-id");
        return id == null ? Field.NO_ID : Integer.parseInt(id.toString());
    }

    /** Reads the tag of an optional value, and tells whether a value follows. Call it before any other read. */
    public boolean isPresent(AvroInput input) {
        if (nullBranch < 0) {
            return type != Schema.Type.NULL;
        }
        long branch = input.readLong();
        if (branch != 0 && branch != 1) {
            throw AvroInput.damaged("a union has no branch " + branch);
        }
        return branch != nullBranch;
    }

    /** The item of an array. */
    public AvroShape item() {
        expect(type == Schema.Type.ARRAY);
        return children.get(0);
    }

    /** The fields of a record. */
    public List<AvroShape> fields() {
        expect(type == Schema.Type.RECORD);
        return children;
    }

    public boolean isInteger() {
        return type == Schema.Type.INT || type == Schema.Type.LONG;
    }

    public boolean isBytes() {
        return type == Schema.Type.BYTES || type == Schema.Type.STRING;
    }

    public long readLong(AvroInput input) {
        expect(isInteger());
        return input.readLong();
    }

    public int readInt(AvroInput input) {
        expect(isInteger());
        return input.readInt();
    }

    public boolean readBoolean(AvroInput input) {
        expect(type == Schema.Type.BOOLEAN);
        return input.data()[input.skip(1)] != 0;
    }

    public String readString(AvroInput input) {
        expect(isBytes());
        return input.readString();
    }

    public byte[] readBytes(AvroInput input) {
        expect(isBytes());
        return input.readBytes();
    }

    /** Reads an array whose items are never null. */
    public <T> List<T> readList(AvroInput input, BiFunction<AvroShape, AvroInput, T> reader) {
        AvroShape item = item();
        List<T> items = new ArrayList<>(1);
        for (int count = input.readBlockSize(); count > 0; count = input.readBlockSize()) {
            for (int i = 0; i < count; i++) {
                expect(item.isPresent(input));
                items.add(reader.apply(item, input));
            }
        }
        return Collections.unmodifiableList(items);
    }

    /** Reads a value that is not nested, boxed as our types are: a float as a double, and binary as {@link Bytes}. */
    public Object readScalar(AvroInput input) {
        return switch (type) {
            case BOOLEAN -> Boolean.valueOf(readBoolean(input));
            case INT -> Integer.valueOf(input.readInt());
            case LONG -> Long.valueOf(input.readLong());
            case FLOAT -> Double.valueOf(input.readLittleEndian(Float.BYTES).getFloat());
            case DOUBLE -> Double.valueOf(input.readLittleEndian(Double.BYTES).getDouble());
            case STRING -> input.readString();
            case BYTES -> new Bytes(input.readBytes());
            case FIXED -> new Bytes(input.readFixed(fixedSize));
            default -> throw unexpectedType();
        };
    }

    public void skip(AvroInput input) {
        switch (type) {
            case INT, LONG, ENUM -> input.readLong();
            case STRING, BYTES -> input.skip(input.readLong());
            case BOOLEAN -> input.skip(1);
            case FLOAT -> input.skip(Float.BYTES);
            case DOUBLE -> input.skip(Double.BYTES);
            case FIXED -> input.skip(fixedSize);
            case ARRAY, MAP -> skipItems(input);
            default -> children.forEach(field -> field.skipIfPresent(input));
        }
    }

    private void skipItems(AvroInput input) {
        for (int count = input.readBlockSize(); count > 0; count = input.readBlockSize()) {
            for (int i = 0; i < count; i++) {
                if (type == Schema.Type.MAP) {
                    input.skip(input.readLong());
                }
                children.get(0).skipIfPresent(input);
            }
        }
    }

    private void skipIfPresent(AvroInput input) {
        if (isPresent(input)) {
            skip(input);
        }
    }

    private void expect(boolean condition) {
        if (!condition) {
            throw unexpectedType();
        }
    }

    private LakehouseException unexpectedType() {
        return new LakehouseException(
                ErrorCode.CORRUPT_DATA, "the field with id " + fieldId + " has the unexpected type " + type.getName());
    }
}
