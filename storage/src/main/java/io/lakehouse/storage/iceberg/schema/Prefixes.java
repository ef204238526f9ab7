package io.lakehouse.storage.iceberg.schema;

import io.lakehouse.storage.type.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Prefixes of strings, counted in code points, and of binary values. */
public final class Prefixes {
    private Prefixes() {}

    public static int length(Object value) {
        return value instanceof String text ? text.codePointCount(0, text.length()) : ((Bytes) value).length();
    }

    public static Object truncate(Object value, int length) {
        if (length(value) <= length) {
            return value;
        }
        if (value instanceof String text) {
            return text.substring(0, text.offsetByCodePoints(0, length));
        }
        return new Bytes(Arrays.copyOf(((Bytes) value).array(), length));
    }

    /** A value, no longer than the prefix, above all that start with it; null if there is none. */
    public static @Nullable Object successor(Object prefix) {
        return prefix instanceof String text ? successorOfText(text) : successorOfBytes(((Bytes) prefix).array());
    }

    private static @Nullable String successorOfText(String prefix) {
        int[] codePoints = prefix.codePoints().toArray();
        for (int last = codePoints.length - 1; last >= 0; last--) {
            if (codePoints[last] < Character.MAX_CODE_POINT) {
                int next = codePoints[last] + 1;
                codePoints[last] = next == Character.MIN_SURROGATE ? Character.MAX_SURROGATE + 1 : next;
                return new String(codePoints, 0, last + 1);
            }
        }
        return null;
    }

    private static @Nullable Bytes successorOfBytes(byte[] prefix) {
        for (int last = prefix.length - 1; last >= 0; last--) {
            if (prefix[last] != (byte) 0xFF) {
                byte[] next = Arrays.copyOf(prefix, last + 1);
                next[last]++;
                return new Bytes(next);
            }
        }
        return null;
    }
}
