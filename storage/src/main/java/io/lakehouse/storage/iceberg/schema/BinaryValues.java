package io.lakehouse.storage.iceberg.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Layout;
import io.lakehouse.storage.type.TypeKind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The binary form of single values, in which bounds are stored. */
public final class BinaryValues {
    private static final int UUID_BYTES = 16;

    private BinaryValues() {}

    public static byte[] encode(DataType type, Object value) {
        return switch (type.kind()) {
            case BOOLEAN -> new byte[] {(byte) ((Boolean) value ? 1 : 0)};
            case INTEGER, DATE -> buffer(Integer.BYTES).putInt((Integer) value).array();
            case REAL ->
                buffer(Float.BYTES).putFloat(((Double) value).floatValue()).array();
            case DOUBLE -> buffer(Double.BYTES).putDouble((Double) value).array();
            case DECIMAL -> ((BigDecimal) value).unscaledValue().toByteArray();
            case VARCHAR -> ((String) value).getBytes(UTF_8);
            case VARBINARY, UUID -> ((Bytes) value).array();
            default -> buffer(Long.BYTES).putLong((Long) value).array();
        };
    }

    private static ByteBuffer buffer(int length) {
        return ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
    }

    /**
     * The value as the given type. The length tells whether it was written before the field was promoted. Null if the
     * bytes are no such value, so that a doubtful bound counts as unknown.
     */
    public static @Nullable Object decode(DataType type, byte @Nullable [] bytes) {
        if (bytes == null) {
            return null;
        }
        return switch (type.kind()) {
            case BOOLEAN -> bytes.length == 1 ? Boolean.valueOf(bytes[0] != 0) : null;
            case DECIMAL -> bytes.length == 0 ? null : new BigDecimal(new BigInteger(bytes), type.scale());
            case VARCHAR -> decodeText(bytes);
            case VARBINARY -> new Bytes(bytes);
            case UUID -> bytes.length == UUID_BYTES ? new Bytes(bytes) : null;
            default -> decodeNumber(type, ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN));
        };
    }

    /** A bound that was cut inside a character would not keep its order as a string. */
    private static @Nullable String decodeText(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        boolean intact = text.length() == bytes.length && text.indexOf('\uFFFD') < 0;
        return intact || Arrays.equals(text.getBytes(UTF_8), bytes) ? text : null;
    }

    private static @Nullable Object decodeNumber(DataType type, ByteBuffer bytes) {
        if (bytes.remaining() == Integer.BYTES) {
            return switch (type.kind()) {
                case INTEGER, DATE -> Integer.valueOf(bytes.getInt());
                case BIGINT -> Long.valueOf(bytes.getInt());
                case REAL, DOUBLE -> Double.valueOf(bytes.getFloat());
                case TIMESTAMP, TIMESTAMP_NANOS -> Promotions.startOfDay(bytes.getInt(), type);
                default -> null;
            };
        }
        if (bytes.remaining() != Long.BYTES) {
            return null;
        }
        if (type.kind() == TypeKind.DOUBLE) {
            return bytes.getDouble();
        }
        return type.layout() == Layout.LONG ? Long.valueOf(bytes.getLong()) : null;
    }
}
