package io.lakehouse.execution.function.binary;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.type.Bytes;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code hash} function. Users store its results, so it must never change. */
final class ValueHash {
    private static final long NULL_HASH = 0x9E3779B97F4A7C15L;

    private ValueHash() {}

    static long of(@Nullable Object value) {
        if (value == null) {
            return NULL_HASH;
        }
        if (value instanceof List<?> members) {
            long hash = members.size();
            for (Object member : members) {
                hash = mix(hash + of(member));
            }
            return hash;
        }
        if (value instanceof Bytes bytes) {
            return ofBytes(bytes.array());
        }
        if (value instanceof String text) {
            return ofBytes(text.getBytes(UTF_8));
        }
        if (value instanceof BigDecimal decimal) {
            return ofBytes(decimal.stripTrailingZeros().toPlainString().getBytes(UTF_8));
        }
        if (value instanceof Double number) {
            // Adding zero turns the negative zero into the positive one.
            return mix(Double.doubleToLongBits(number + 0.0));
        }
        return mix(value instanceof Boolean truth ? Boolean.compare(truth, false) : ((Number) value).longValue());
    }

    private static long ofBytes(byte[] bytes) {
        long hash = bytes.length;
        for (byte value : bytes) {
            hash = (hash ^ Byte.toUnsignedLong(value)) * NULL_HASH;
            hash ^= hash >>> Integer.SIZE;
        }
        return mix(hash);
    }

    /** The finalizer of SplitMix64. */
    private static long mix(long value) {
        long mixed = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return mixed ^ (mixed >>> 31);
    }
}
