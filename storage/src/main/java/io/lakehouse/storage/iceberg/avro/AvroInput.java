package io.lakehouse.storage.iceberg.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A cursor over values in Avro's binary encoding. Running past the end is {@code CORRUPT_DATA}. */
public final class AvroInput {
    private static final int PAYLOAD_BITS = 7;
    private static final int PAYLOAD_MASK = 0x7F;

    private final byte[] data;
    private final int end;
    private int position;

    public AvroInput(byte[] data, int from, int to) {
        this.data = data;
        this.position = from;
        this.end = to;
    }

    public byte[] data() {
        return data;
    }

    public int position() {
        return position;
    }

    public boolean hasRemaining() {
        return position < end;
    }

    public long readLong() {
        long zigzag = 0;
        for (int shift = 0; shift < Long.SIZE && position < end; shift += PAYLOAD_BITS) {
            byte next = data[position++];
            zigzag |= (long) (next & PAYLOAD_MASK) << shift;
            if (next >= 0) {
                return (zigzag >>> 1) ^ -(zigzag & 1);
            }
        }
        throw damaged("a number is cut short");
    }

    public int readInt() {
        long value = readLong();
        if (value != (int) value) {
            throw damaged("a number is too large");
        }
        return (int) value;
    }

    /** Passes over bytes, and returns where they start. */
    public int skip(long length) {
        if (length < 0 || length > end - position) {
            throw damaged("a value runs past the end");
        }
        int start = position;
        position += (int) length;
        return start;
    }

    public byte[] readFixed(long length) {
        int start = skip(length);
        return Arrays.copyOfRange(data, start, position);
    }

    public byte[] readBytes() {
        return readFixed(readLong());
    }

    public String readString() {
        int start = skip(readLong());
        return new String(data, start, position - start, UTF_8);
    }

    public ByteBuffer readLittleEndian(int length) {
        return ByteBuffer.wrap(data, skip(length), length).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** The number of items in the next block of an array or map; 0 after the last. */
    public int readBlockSize() {
        long count = readLong();
        if (count < 0) {
            count = -count;
            readLong();
        }
        if (count < 0 || count > end - position) {
            throw damaged("a list is longer than its file");
        }
        return (int) count;
    }

    public static LakehouseException damaged(String problem) {
        return new LakehouseException(ErrorCode.CORRUPT_DATA, "not a valid Avro file: " + problem);
    }
}
