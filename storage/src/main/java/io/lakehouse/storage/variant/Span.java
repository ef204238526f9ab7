package io.lakehouse.storage.variant;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** A range of bytes, out of which no read can stray. Positions count from its start. */
record Span(byte[] data, int from, int length) {
    Span slice(long start, long count) {
        check(start, count);
        return new Span(data, from + (int) start, (int) count);
    }

    Span tail(long start) {
        return slice(start, length - start);
    }

    /** A little-endian number of up to eight bytes. */
    long unsigned(long position, int width) {
        check(position, width);
        long value = 0;
        for (int i = width - 1; i >= 0; i--) {
            value = (value << Byte.SIZE) | Byte.toUnsignedLong(data[from + (int) position + i]);
        }
        return value;
    }

    long signed(long position, int width) {
        int spareBits = Long.SIZE - width * Byte.SIZE;
        return unsigned(position, width) << spareBits >> spareBits;
    }

    byte[] copy() {
        return Arrays.copyOfRange(data, from, from + length);
    }

    String text() {
        return new String(data, from, length, UTF_8);
    }

    boolean holds(byte[] bytes) {
        return Arrays.equals(data, from, from + length, bytes, 0, bytes.length);
    }

    private void check(long start, long count) {
        if (start < 0 || count < 0 || start + count > length) {
            throw Encoding.corrupt("an offset or length points outside it");
        }
    }
}
