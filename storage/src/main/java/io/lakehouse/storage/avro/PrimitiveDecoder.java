package io.lakehouse.storage.avro;

import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.bytes.LittleEndian;
import io.lakehouse.storage.file.convert.BinaryDecimals;
import io.lakehouse.storage.file.convert.Conversion;
import io.lakehouse.storage.file.convert.Promotions;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Layout;
import io.lakehouse.storage.type.Timestamps;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.BooleanVector;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.DoubleVector;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.VectorBuilder;
import org.apache.avro.Schema;

/** Decodes values that have no parts, in the type that the file declares for them. */
final class PrimitiveDecoder implements FieldDecoder {
    private final Schema schema;
    private final DataType physicalType;
    private final Conversion toStoredType;
    private VectorBuilder values;

    PrimitiveDecoder(AvroField field) {
        DataType type = field.type();
        schema = field.schema();
        if (type.kind() == TypeKind.DECIMAL) {
            physicalType = DataType.VARBINARY;
            toStoredType = BinaryDecimals.decoder(type);
        } else {
            physicalType = type;
            boolean millis = type.layout() == Layout.LONG
                    && type.kind() != TypeKind.BIGINT
                    && field.logicalType().endsWith("-millis");
            toStoredType = millis ? Promotions.multiply(type, Timestamps.MICROS_PER_MILLI) : Conversion.NONE;
        }
        values = VectorBuilder.create(physicalType, 0);
    }

    @Override
    public void read(ByteReader input) {
        switch (schema.getType()) {
            case BOOLEAN -> ((BooleanVector.Builder) values).append(input.readUnsignedByte() != 0);
            case INT, LONG -> appendInteger(input.readZigZag());
            case FLOAT -> ((DoubleVector.Builder) values).append(Float.intBitsToFloat(input.readInt()));
            case DOUBLE ->
                ((DoubleVector.Builder) values)
                        .append(Double.longBitsToDouble(LittleEndian.getLong(input.array(), input.take(Double.BYTES))));
            case STRING, BYTES -> appendBytes(input, input.readZigZag());
            case FIXED -> appendBytes(input, schema.getFixedSize());
            case ENUM -> {
                long index = input.readZigZag();
                Damage.check(index >= 0 && index < schema.getEnumSymbols().size(), "an enum has no such symbol");
                values.appendValue(schema.getEnumSymbols().get((int) index));
            }
            default -> values.appendNull();
        }
    }

    private void appendInteger(long value) {
        if (values instanceof IntVector.Builder ints) {
            Damage.check(value == (int) value, "an int has more than 32 bits");
            ints.append((int) value);
        } else {
            ((LongVector.Builder) values).append(value);
        }
    }

    private void appendBytes(ByteReader input, long length) {
        ((BytesVector.Builder) values).append(input.array(), input.take(length), (int) length);
    }

    @Override
    public Vector take(int count) {
        Vector taken = values.build();
        values = VectorBuilder.create(physicalType, count);
        return toStoredType.apply(taken);
    }
}
