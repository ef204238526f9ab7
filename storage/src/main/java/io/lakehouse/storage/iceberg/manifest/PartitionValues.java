package io.lakehouse.storage.iceberg.manifest;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.avro.AvroInput;
import io.lakehouse.storage.iceberg.avro.AvroOutput;
import io.lakehouse.storage.iceberg.avro.AvroShape;
import io.lakehouse.storage.iceberg.partition.BoundSpec;
import io.lakehouse.storage.iceberg.partition.Partition;
import io.lakehouse.storage.iceberg.partition.SpecField;
import io.lakehouse.storage.iceberg.schema.BinaryValues;
import io.lakehouse.storage.iceberg.schema.Promotions;
import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Layout;
import io.lakehouse.storage.type.TypeKind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The Avro encoding of partition tuples. */
final class PartitionValues {
    private static final int UUID_BYTES = 16;
    private static final String UUID_TEXT = "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";

    private PartitionValues() {}

    /** The length of the type's values if Avro stores them as {@code fixed}, else 0. */
    static int fixedSize(DataType type) {
        return switch (type.kind()) {
            case UUID -> UUID_BYTES;
            case VARBINARY -> type.precision();
            case DECIMAL -> BigInteger.TEN.pow(type.precision()).toByteArray().length;
            default -> 0;
        };
    }

    /**
     * For each stored field, its position in the spec, or -1. Old version 1 manifests numbered their fields by
     * position, whatever the spec says.
     */
    static int[] match(List<AvroShape> stored, BoundSpec spec) {
        List<Integer> ids = spec.spec().fields().stream().map(SpecField::id).toList();
        int[] positions =
                stored.stream().mapToInt(field -> ids.indexOf(field.fieldId())).toArray();
        if (Arrays.stream(positions).filter(position -> position >= 0).count() == ids.size()) {
            return positions;
        }
        if (stored.size() != ids.size()) {
            throw new LakehouseException(ErrorCode.CORRUPT_DATA, "its partitions are not those of spec " + spec.id());
        }
        return IntStream.range(0, ids.size()).toArray();
    }

    static Partition read(List<AvroShape> stored, int[] positions, BoundSpec spec, AvroInput input) {
        @Nullable Object[] values = new Object[spec.size()];
        for (int i = 0; i < positions.length; i++) {
            AvroShape field = stored.get(i);
            if (field.isPresent(input)) {
                Object value = field.readScalar(input);
                if (positions[i] >= 0) {
                    values[positions[i]] = convert(value, spec.type(positions[i]));
                }
            }
        }
        return new Partition(spec.id(), Arrays.asList(values));
    }

    private static @Nullable Object convert(Object stored, DataType type) {
        Object value = stored;
        if (type.kind() == TypeKind.DECIMAL && stored instanceof Bytes bytes) {
            value = BinaryValues.decode(type, bytes.array());
        } else if (type.kind() == TypeKind.UUID && stored instanceof String text && text.matches(UUID_TEXT)) {
            value = Bytes.of(UUID.fromString(text));
        } else if (type.kind() != TypeKind.DECIMAL) {
            value = Promotions.promote(stored, type);
        }
        if (!boxOf(type).isInstance(value)) {
            throw new LakehouseException(ErrorCode.CORRUPT_DATA, "the partition value " + stored + " is no " + type);
        }
        return value;
    }

    private static Class<?> boxOf(DataType type) {
        return switch (type.kind()) {
            case NULL -> Object.class;
            case BOOLEAN -> Boolean.class;
            case INTEGER, DATE -> Integer.class;
            case REAL, DOUBLE -> Double.class;
            case DECIMAL -> BigDecimal.class;
            case VARCHAR -> String.class;
            case VARBINARY, UUID -> Bytes.class;
            default -> Long.class;
        };
    }

    static void write(Partition partition, BoundSpec spec, AvroOutput output) {
        for (int i = 0; i < spec.size(); i++) {
            DataType type = spec.type(i);
            output.writeOptional(
                    Promotions.promote(partition.values().get(i), type), value -> write(value, type, output));
        }
    }

    private static void write(Object value, DataType type, AvroOutput output) {
        if (value instanceof Integer || value instanceof Long) {
            output.writeLong(((Number) value).longValue());
            return;
        }
        byte[] bytes = BinaryValues.encode(type, value);
        if (type.layout() == Layout.BYTES && fixedSize(type) == 0) {
            output.writeBytes(bytes);
        } else {
            output.writeFixed(fixedSize(type) == 0 ? bytes : padded(bytes, type));
        }
    }

    private static byte[] padded(byte[] bytes, DataType type) {
        byte[] fixed = new byte[fixedSize(type)];
        int padding = fixed.length - bytes.length;
        if (padding < 0 || (padding > 0 && type.kind() != TypeKind.DECIMAL)) {
            throw new LakehouseException(ErrorCode.NUMERIC_OVERFLOW, "A partition value does not fit " + type);
        }
        Arrays.fill(fixed, 0, padding, (byte) (bytes[0] < 0 ? -1 : 0));
        System.arraycopy(bytes, 0, fixed, padding, bytes.length);
        return fixed;
    }
}
