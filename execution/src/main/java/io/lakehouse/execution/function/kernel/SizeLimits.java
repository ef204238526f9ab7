package io.lakehouse.execution.function.kernel;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.Bytes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Bounds on what functions produce, so that a small argument cannot exhaust the application's heap. */
public final class SizeLimits {
    private static final int MEGABYTE = 1 << 20;
    private static final long MAX_BATCH_BYTES = Math.min(Runtime.getRuntime().maxMemory() / 8, 1024L * MEGABYTE);
    private static final long MAX_VALUE_BYTES = Math.min(MAX_BATCH_BYTES, 64L * MEGABYTE);
    private static final int MAX_ELEMENTS = 1_000_000;

    private static final int MAX_PATTERN_LENGTH = 100_000;
    private static final int SHORT_SOUGHT_LENGTH = 64;
    private static final long MAX_SEARCH_STEPS = 2_000_000_000;

    private SizeLimits() {}

    /** Checks a format, path or name before it is compiled. */
    static String checkPattern(String pattern) {
        if (pattern.length() > MAX_PATTERN_LENGTH) {
            throw exceeded("A format or path is longer than " + MAX_PATTERN_LENGTH + " characters");
        }
        return pattern;
    }

    /** Checks a search that may compare all of what is sought at each place of the text. */
    public static void checkSearch(int textLength, int soughtLength) {
        if (soughtLength > SHORT_SOUGHT_LENGTH && (long) textLength * soughtLength > MAX_SEARCH_STEPS) {
            throw exceeded(
                    "Searching " + textLength + " characters for " + soughtLength + " would take too many steps");
        }
    }

    /** Checks the length of a string or binary before it is built. */
    public static int checkBytes(long length) {
        if (length > MAX_VALUE_BYTES) {
            throw exceeded("A function's result would be larger than " + MAX_VALUE_BYTES / MEGABYTE + " MB");
        }
        return (int) length;
    }

    /** Checks the length of {@code count} copies of something, where the product may overflow. */
    public static int checkBytes(long length, long count) {
        return checkBytes(length * Math.min(count, Integer.MAX_VALUE));
    }

    /** Checks the length of an array before it is built. */
    public static int checkElements(long count) {
        if (count > MAX_ELEMENTS) {
            throw exceeded("A function's result would have more than " + MAX_ELEMENTS + " elements");
        }
        return (int) count;
    }

    /** Checks the bytes that one call produces for all the rows of a batch. */
    public static int checkBatch(long bytes) {
        if (bytes > MAX_BATCH_BYTES) {
            throw exceeded("A function's results for one batch of rows would be larger than "
                    + MAX_BATCH_BYTES / MEGABYTE + " MB");
        }
        return (int) bytes;
    }

    /** Roughly the bytes that a boxed value takes in a vector. */
    static long checkedSize(@Nullable Object value) {
        if (value instanceof String text) {
            return checkBytes(text.length());
        }
        if (value instanceof Bytes bytes) {
            return checkBytes(bytes.length());
        }
        long size = 0;
        if (value instanceof List<?> members) {
            for (Object member : members) {
                size = checkBytes(size + Long.BYTES + checkedSize(member));
            }
        }
        return size;
    }

    private static LakehouseException exceeded(String message) {
        return new LakehouseException(ErrorCode.LIMIT_EXCEEDED, message);
    }
}
