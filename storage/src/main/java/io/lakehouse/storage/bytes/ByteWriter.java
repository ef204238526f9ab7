package io.lakehouse.storage.bytes;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.io.OutputStream;
import java.util.Arrays;

/** A growing array of bytes. Numbers are little-endian. Not thread-safe. */
public final class ByteWriter extends OutputStream {
    private static final int MAX_LENGTH = Integer.MAX_VALUE - 64;

    private byte[] data;
    private int size;

    public ByteWriter(int capacity) {
        data = new byte[capacity];
    }

    /** Valid until the next call that adds bytes. */
    public byte[] array() {
        return data;
    }

    public int size() {
        return size;
    }

    /** Adds bytes of arbitrary content for the caller to fill, and returns where they start in {@link #array}. */
    public int extend(long length) {
        if (length > data.length - size) {
            grow(size + length);
        }
        int start = size;
        size += (int) length;
        return start;
    }

    private void grow(long needed) {
        if (needed > MAX_LENGTH) {
            throw new LakehouseException(ErrorCode.LIMIT_EXCEEDED, "One block of a column would pass 2 GB");
        }
        data = Arrays.copyOf(data, (int) Math.min(MAX_LENGTH, Math.max(needed, 2L * data.length)));
    }

    /** Drops all bytes after the first {@code newSize}. */
    public void truncate(int newSize) {
        size = newSize;
    }

    @Override
    public void write(int value) {
        int start = extend(1);
        data[start] = (byte) value;
    }

    @Override
    public void write(byte[] source) {
        write(source, 0, source.length);
    }

    @Override
    public void write(byte[] source, int offset, int length) {
        int start = extend(length);
        System.arraycopy(source, offset, data, start, length);
    }

    public void writeInt(int value) {
        int start = extend(Integer.BYTES);
        LittleEndian.putInt(data, start, value);
    }

    public void writeLong(long value) {
        int start = extend(Long.BYTES);
        LittleEndian.putLong(data, start, value);
    }

    /** See {@link ByteReader#readVarLong}. */
    public void writeVarLong(long value) {
        long rest = value;
        while ((rest & ~0x7FL) != 0) {
            write((int) rest | 0x80);
            rest >>>= 7;
        }
        write((int) rest);
    }

    public byte[] toArray() {
        return Arrays.copyOf(data, size);
    }
}
