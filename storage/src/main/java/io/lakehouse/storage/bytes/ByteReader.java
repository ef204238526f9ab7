package io.lakehouse.storage.bytes;

/** A cursor over part of an array. Going past its end is {@code CORRUPT_DATA}. */
public final class ByteReader {
    private final byte[] data;
    private final int limit;
    private int position;

    public ByteReader(byte[] data, int offset, int length) {
        this.data = data;
        this.position = offset;
        this.limit = offset + length;
    }

    public ByteReader(byte[] data) {
        this(data, 0, data.length);
    }

    public byte[] array() {
        return data;
    }

    /** An index into {@link #array}. */
    public int position() {
        return position;
    }

    public int remaining() {
        return limit - position;
    }

    /** Moves past some bytes, and returns where they start in {@link #array}. */
    public int take(long length) {
        if (length < 0 || length > remaining()) {
            throw Damage.of(length + " bytes are expected where " + remaining() + " remain");
        }
        int start = position;
        position += (int) length;
        return start;
    }

    /** Moves past some bytes, and returns a cursor over them. */
    public ByteReader slice(long length) {
        return new ByteReader(data, take(length), (int) length);
    }

    /** A second cursor at the same place. */
    public ByteReader duplicate() {
        return new ByteReader(data, position, remaining());
    }

    public int readUnsignedByte() {
        return data[take(1)] & 0xFF;
    }

    /** Little-endian. */
    public int readInt() {
        return LittleEndian.getInt(data, take(Integer.BYTES));
    }

    /** Seven bits a byte, lowest first, with the top bit set on all bytes but the last. */
    public long readVarLong() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = readUnsignedByte();
            value |= (long) (next & 0x7F) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw Damage.of("a variable-length number has more than 64 bits");
    }

    /** A {@linkplain #readVarLong variable-length} count or size. */
    public int readVarSize() {
        long value = readVarLong();
        Damage.check(value >= 0 && value <= Integer.MAX_VALUE, "a count is out of range");
        return (int) value;
    }

    /** A {@linkplain #readVarLong variable-length} number with its sign in the lowest bit. */
    public long readZigZag() {
        return decodeZigZag(readVarLong());
    }

    public static long decodeZigZag(long encoded) {
        return (encoded >>> 1) ^ -(encoded & 1);
    }
}
