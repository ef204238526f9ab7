package io.lakehouse.storage.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.bytes.ByteWriter;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.file.convert.BinaryDecimals;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BooleanVector;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.DoubleVector;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.ListVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.WideDecimalVector;
import java.util.List;
import java.util.Set;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Encodes rows as bare Avro records of a given schema, whose fields are the columns in order. Thread-safe. */
public final class AvroRecordEncoder {
    private static final byte[] CONTAINER_MAGIC = {'O', 'b', 'j', 1};
    private static final int SYNC_BYTES = 16;

    private final String schemaJson;
    private final AvroField root;

    /** Refuses a schema with a type that does not hold our values as they are, such as an enum or milliseconds. */
    public AvroRecordEncoder(String schemaJson) {
        this.schemaJson = schemaJson;
        this.root = AvroSchemas.parse(schemaJson);
        check(root);
    }

    /** Fails as the constructor does. */
    public static void check(String schemaJson) {
        check(AvroSchemas.parse(schemaJson));
    }

    private static void check(AvroField field) {
        boolean exact = switch (field.schema().getType()) {
            case BOOLEAN, FLOAT, DOUBLE, STRING, BYTES, ARRAY, MAP, RECORD ->
                field.logicalType().isEmpty();
            case INT, LONG ->
                Set.of("", "date", "timestamp-micros", "local-timestamp-micros").contains(field.logicalType());
            case FIXED ->
                field.type().kind() == TypeKind.DECIMAL
                        && field.schema().getFixedSize()
                                == BinaryDecimals.width(field.type().precision());
            case NULL, UNION, ENUM -> false;
        };
        if (!exact) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    "the field '" + field.name() + "' has the Avro type " + field.schema()
                            + ", which cannot be written");
        }
        field.children().forEach(child -> check(child));
    }

    /** Appends one row of a batch, which should be flat. */
    public void encode(Batch batch, int row, ByteWriter output) {
        encodeMembers(root, batch.columns(), row, output);
    }

    /** An uncompressed container file of one boxed record. */
    public byte[] toContainer(List<? extends @Nullable Object> values) {
        ByteWriter record = new ByteWriter(0);
        encode(Batch.ofRows(root.children().stream().map(AvroField::type).toList(), List.of(values)), 0, record);
        ByteWriter file = new ByteWriter(record.size());
        file.write(CONTAINER_MAGIC);
        writeLong(1, file);
        writeText("avro.schema", file);
        writeText(schemaJson, file);
        writeLong(0, file);
        file.write(new byte[SYNC_BYTES]);
        writeLong(1, file);
        writeLong(record.size(), file);
        file.write(record.array(), 0, record.size());
        file.write(new byte[SYNC_BYTES]);
        return file.toArray();
    }

    private static void encodeMembers(AvroField parent, List<Vector> members, int row, ByteWriter output) {
        for (int i = 0; i < members.size(); i++) {
            encodeValue(parent.children().get(i), members.get(i).flatten(), row, output);
        }
    }

    private static void encodeValue(AvroField field, Vector vector, int row, ByteWriter output) {
        if (vector.isNull(row)) {
            int branch = field.branches().indexOf(Schema.Type.NULL);
            if (branch < 0) {
                throw new LakehouseException(
                        ErrorCode.NOT_NULL_VIOLATION, "The field '" + field.name() + "' cannot be null");
            }
            writeLong(branch, output);
            return;
        }
        if (!field.branches().isEmpty()) {
            writeLong(field.branches().indexOf(field.schema().getType()), output);
        }
        switch (field.schema().getType()) {
            case BOOLEAN -> output.write(((BooleanVector) vector).get(row) ? 1 : 0);
            case INT -> writeLong(((IntVector) vector).values()[row], output);
            case LONG -> writeLong(((LongVector) vector).values()[row], output);
            case FLOAT -> output.writeInt(Float.floatToIntBits((float) ((DoubleVector) vector).values()[row]));
            case DOUBLE -> output.writeLong(Double.doubleToLongBits(((DoubleVector) vector).values()[row]));
            case STRING, BYTES -> writeBytes((BytesVector) vector, row, output);
            case FIXED -> writeDecimal(vector, row, field.schema().getFixedSize(), output);
            case RECORD -> encodeMembers(field, ((StructVector) vector).children(), row, output);
            default -> encodeItems(field, (ListVector) vector, row, output);
        }
    }

    private static void encodeItems(AvroField field, ListVector lists, int row, ByteWriter output) {
        if (lists.length(row) > 0) {
            writeLong(lists.length(row), output);
        }
        Vector items = lists.elements().flatten();
        for (int item = lists.offsets()[row]; item < lists.offsets()[row + 1]; item++) {
            if (field.isMap()) {
                encodeMembers(field, ((StructVector) items).children(), item, output);
            } else {
                encodeValue(field.children().get(0), items, item, output);
            }
        }
        writeLong(0, output);
    }

    private static void writeDecimal(Vector vector, int row, int size, ByteWriter output) {
        long low = vector instanceof WideDecimalVector wide ? wide.low()[row] : ((LongVector) vector).values()[row];
        long high = vector instanceof WideDecimalVector wide ? wide.high(row) : low >> (Long.SIZE - 1);
        int start = output.extend(size);
        BinaryDecimals.encode(high, low, output.array(), start, size);
    }

    /** Writes an Avro int or long. */
    public static void writeLong(long value, ByteWriter output) {
        output.writeVarLong((value << 1) ^ (value >> (Long.SIZE - 1)));
    }

    /** Writes an Avro string. */
    public static void writeText(String text, ByteWriter output) {
        byte[] bytes = text.getBytes(UTF_8);
        writeLong(bytes.length, output);
        output.write(bytes);
    }

    /** Writes one row as an Avro string or bytes. */
    public static void writeBytes(BytesVector values, int row, ByteWriter output) {
        writeLong(values.length(row), output);
        output.write(values.data(), values.offsets()[row], values.length(row));
    }
}
