package io.lakehouse.storage.parquet.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A lower or upper bound as Parquet stores it and as a table records it. Long strings and binaries are shortened in a
 * way that keeps them bounds, and a zero takes the sign that covers both zeros.
 *
 * @param value boxed; null for text that is not valid UTF-8, which no {@code String} can bound
 */
record Bound(byte[] bytes, @Nullable Object value, boolean exact) {
    private static final int MAX_BYTES = 64;
    private static final int CONTINUATION_MASK = 0xC0;
    private static final int CONTINUATION = 0x80;

    static Bound lower(byte[] bytes, Object value, DataType type) {
        if (value instanceof Double number && number == 0) {
            byte[] negativeZero = new byte[bytes.length];
            negativeZero[bytes.length - 1] = Byte.MIN_VALUE;
            return new Bound(negativeZero, -0.0, true);
        }
        return isTooLong(bytes, type) ? of(prefix(bytes, type), type, false) : whole(bytes, value, type);
    }

    static Bound upper(byte[] bytes, Object value, DataType type) {
        if (value instanceof Double number && number == 0) {
            return new Bound(new byte[bytes.length], 0.0, true);
        }
        if (!isTooLong(bytes, type)) {
            return whole(bytes, value, type);
        }
        byte[] raised =
                type.kind() == TypeKind.VARCHAR ? raiseText(prefix(bytes, type)) : raiseBinary(prefix(bytes, type));
        return raised == null ? whole(bytes, value, type) : of(raised, type, false);
    }

    private static Bound whole(byte[] bytes, Object value, DataType type) {
        return type.kind() == TypeKind.VARCHAR ? of(bytes, type, true) : new Bound(bytes, value, true);
    }

    private static Bound of(byte[] bytes, DataType type, boolean exact) {
        return new Bound(bytes, type.kind() == TypeKind.VARCHAR ? decode(bytes) : new Bytes(bytes), exact);
    }

    private static boolean isTooLong(byte[] bytes, DataType type) {
        return bytes.length > MAX_BYTES && type.precision() == 0;
    }

    private static byte[] prefix(byte[] bytes, DataType type) {
        int length = MAX_BYTES;
        while (type.kind() == TypeKind.VARCHAR && length > 0 && (bytes[length] & CONTINUATION_MASK) == CONTINUATION) {
            length--;
        }
        return Arrays.copyOf(bytes, length);
    }

    private static @Nullable String decode(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        return Arrays.equals(text.getBytes(UTF_8), bytes) ? text : null;
    }

    /** The prefix up to its last code point that can be raised, with that raised; null if there is none. */
    private static byte @Nullable [] raiseText(byte[] prefix) {
        int[] codePoints =
                Objects.requireNonNullElse(decode(prefix), "").codePoints().toArray();
        for (int last = codePoints.length - 1; last >= 0; last--) {
            if (codePoints[last] < Character.MAX_CODE_POINT) {
                int next = codePoints[last] + 1;
                codePoints[last] = next == Character.MIN_SURROGATE ? Character.MAX_SURROGATE + 1 : next;
                return new String(codePoints, 0, last + 1).getBytes(UTF_8);
            }
        }
        return null;
    }

    private static byte @Nullable [] raiseBinary(byte[] prefix) {
        for (int last = prefix.length - 1; last >= 0; last--) {
            if (prefix[last] != -1) {
                byte[] raised = Arrays.copyOf(prefix, last + 1);
                raised[last]++;
                return raised;
            }
        }
        return null;
    }
}
