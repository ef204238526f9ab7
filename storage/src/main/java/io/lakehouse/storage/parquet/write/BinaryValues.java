package io.lakehouse.storage.parquet.write;

import io.lakehouse.storage.bytes.ByteWriter;
import io.lakehouse.storage.bytes.LittleEndian;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.file.convert.BinaryDecimals;
import io.lakehouse.storage.parquet.format.XxHash64;
import io.lakehouse.storage.parquet.schema.ParquetField;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.WideDecimalVector;
import java.util.Arrays;

/**
 * Byte strings of fixed or varying length.
 *
 * @param signed whether they are big-endian numbers, and so ordered by a signed first byte
 */
record BinaryValues(BytesVector vector, boolean fixedLength, boolean signed) implements PhysicalValues {
    static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private static final DataType WIDEST = DataType.decimal(DataType.MAX_PRECISION, 0);

    static BinaryValues of(Vector vector, ParquetField stored) {
        int width = stored.width();
        if (vector instanceof WideDecimalVector decimals) {
            return new BinaryValues(encode(decimals, width), true, true);
        }
        if (vector instanceof LongVector decimals) {
            return of(new WideDecimalVector(WIDEST, decimals.size(), decimals.values(), null, null), stored);
        }
        BytesVector bytes = (BytesVector) vector;
        for (int i = 0; width > 0 && i < bytes.size(); i++) {
            if (bytes.length(i) != width) {
                throw new LakehouseException(
                        ErrorCode.INVALID_ARGUMENT,
                        "Column " + stored.dottedPath() + " takes exactly " + width + " bytes, but a value has "
                                + bytes.length(i));
            }
        }
        return new BinaryValues(bytes, width > 0, false);
    }

    private static BytesVector encode(WideDecimalVector decimals, int width) {
        int size = decimals.size();
        byte[] data = new byte[Math.multiplyExact(size, width)];
        int[] offsets = new int[size + 1];
        for (int i = 0; i < size; i++) {
            BinaryDecimals.encode(decimals.high(i), decimals.low()[i], data, offsets[i], width);
            offsets[i + 1] = offsets[i] + width;
        }
        return new BytesVector(DataType.VARBINARY, size, offsets, data, null);
    }

    @Override
    public int size() {
        return vector.size();
    }

    @Override
    public long plainSize(int from, int to) {
        long lengths = fixedLength ? 0 : (long) (to - from) * Integer.BYTES;
        return lengths + vector.offsets()[to] - vector.offsets()[from];
    }

    @Override
    public void writePlain(int from, int to, ByteWriter output) {
        int[] offsets = vector.offsets();
        if (fixedLength) {
            output.write(vector.data(), offsets[from], offsets[to] - offsets[from]);
            return;
        }
        int position = output.extend(plainSize(from, to));
        byte[] target = output.array();
        for (int i = from; i < to; i++) {
            int length = offsets[i + 1] - offsets[i];
            LittleEndian.putInt(target, position, length);
            System.arraycopy(vector.data(), offsets[i], target, position + Integer.BYTES, length);
            position += Integer.BYTES + length;
        }
    }

    @Override
    public PhysicalValues gather(int[] positions, int count) {
        return new BinaryValues(vector.gather(positions, count), fixedLength, signed);
    }

    @Override
    public long quickHash(int position) {
        byte[] data = vector.data();
        int index = vector.offsets()[position];
        int end = vector.offsets()[position + 1];
        long hash = vector.length(position);
        for (; index + Long.BYTES <= end; index += Long.BYTES) {
            hash = Long.rotateLeft((hash ^ LittleEndian.getLong(data, index)) * GOLDEN_RATIO, Integer.SIZE);
        }
        return (hash ^ tail(data, index, end - index)) * GOLDEN_RATIO;
    }

    /** Fewer than eight bytes as a number, by one load unless they are at the very end of the array. */
    private static long tail(byte[] data, int offset, int length) {
        if (offset + Long.BYTES <= data.length) {
            return LittleEndian.getLong(data, offset) & ((1L << (length * Byte.SIZE)) - 1);
        }
        long word = 0;
        for (int i = length - 1; i >= 0; i--) {
            word = word << Byte.SIZE | (data[offset + i] & 0xFF);
        }
        return word;
    }

    @Override
    public long bloomHash(int position) {
        return XxHash64.of(vector.data(), vector.offsets()[position], vector.length(position));
    }

    @Override
    public boolean same(int left, int right) {
        byte[] data = vector.data();
        int[] offsets = vector.offsets();
        int length = vector.length(left);
        if (length < Long.BYTES) {
            return length == vector.length(right)
                    && tail(data, offsets[left], length) == tail(data, offsets[right], length);
        }
        return Arrays.equals(data, offsets[left], offsets[left + 1], data, offsets[right], offsets[right + 1]);
    }

    @Override
    public int compare(int left, int right) {
        byte[] data = vector.data();
        int[] offsets = vector.offsets();
        if (vector.length(left) > 0 && vector.length(right) > 0 && data[offsets[left]] != data[offsets[right]]) {
            return signed
                    ? Byte.compare(data[offsets[left]], data[offsets[right]])
                    : Byte.compareUnsigned(data[offsets[left]], data[offsets[right]]);
        }
        return Arrays.compareUnsigned(data, offsets[left], offsets[left + 1], data, offsets[right], offsets[right + 1]);
    }

    @Override
    public Extremes extremes(int from, int to) {
        if (from == to) {
            return Extremes.NONE;
        }
        int least = from;
        int greatest = from;
        for (int i = from + 1; i < to; i++) {
            if (compare(i, least) < 0) {
                least = i;
            } else if (compare(i, greatest) > 0) {
                greatest = i;
            }
        }
        return new Extremes(least, greatest, 0);
    }

    @Override
    public byte[] bound(int position) {
        return vector.bytes(position);
    }
}
