package io.lakehouse.storage.parquet.write;

import io.lakehouse.storage.bytes.ByteWriter;
import io.lakehouse.storage.bytes.LittleEndian;
import io.lakehouse.storage.parquet.format.XxHash64;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.BooleanVector;
import io.lakehouse.storage.vector.DoubleVector;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import java.util.Arrays;
import org.apache.parquet.format.Type;

/** Booleans, integers and the bits of floating-point numbers, each sign-extended to a {@code long}. */
record NumberValues(Type type, long[] bits, int size) implements PhysicalValues {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    static NumberValues of(Vector vector, Type type) {
        int size = vector.size();
        if (vector instanceof LongVector longs) {
            return new NumberValues(type, longs.values(), size);
        }
        long[] bits = new long[size];
        if (vector instanceof IntVector ints) {
            int[] values = ints.values();
            for (int i = 0; i < size; i++) {
                bits[i] = values[i];
            }
        } else if (vector instanceof DoubleVector doubles) {
            double[] values = doubles.values();
            for (int i = 0; i < size; i++) {
                bits[i] = type == Type.FLOAT
                        ? Float.floatToIntBits((float) values[i])
                        : Double.doubleToLongBits(values[i]);
            }
        } else {
            for (int i = 0; i < size; i++) {
                bits[i] = ((BooleanVector) vector).get(i) ? 1 : 0;
            }
        }
        return new NumberValues(type, bits, size);
    }

    private boolean isWide() {
        return type == Type.INT64 || type == Type.DOUBLE;
    }

    private boolean isFloatingPoint() {
        return type == Type.FLOAT || type == Type.DOUBLE;
    }

    @Override
    public long plainSize(int from, int to) {
        long count = (long) to - from;
        return type == Type.BOOLEAN ? (count + 7) / Byte.SIZE : count * (isWide() ? Long.BYTES : Integer.BYTES);
    }

    @Override
    public void writePlain(int from, int to, ByteWriter output) {
        int start = output.extend(plainSize(from, to));
        byte[] data = output.array();
        if (isWide()) {
            LittleEndian.view(data, start, output.size() - start).asLongBuffer().put(bits, from, to - from);
        } else if (type == Type.BOOLEAN) {
            Arrays.fill(data, start, output.size(), (byte) 0);
            for (int i = 0; i < to - from; i++) {
                data[start + i / Byte.SIZE] |= (byte) (bits[from + i] << (i % Byte.SIZE));
            }
        } else {
            for (int i = 0; i < to - from; i++) {
                LittleEndian.putInt(data, start + i * Integer.BYTES, (int) bits[from + i]);
            }
        }
    }

    @Override
    public PhysicalValues gather(int[] positions, int count) {
        return new NumberValues(
                type,
                new LongVector(DataType.BIGINT, size, bits, null)
                        .gather(positions, count)
                        .values(),
                count);
    }

    @Override
    public long quickHash(int position) {
        return (bits[position] ^ (bits[position] >>> Integer.SIZE)) * GOLDEN_RATIO;
    }

    @Override
    public long bloomHash(int position) {
        return isWide() ? XxHash64.ofLong(bits[position]) : XxHash64.ofInt((int) bits[position]);
    }

    @Override
    public boolean same(int left, int right) {
        return bits[left] == bits[right];
    }

    @Override
    public int compare(int left, int right) {
        return Long.compare(orderKey(bits[left]), orderKey(bits[right]));
    }

    /** The bits of a negative floating-point number grow as the number falls, so they are flipped. */
    private long orderKey(long value) {
        return isFloatingPoint() && value < 0 ? value ^ Long.MAX_VALUE : value;
    }

    @Override
    public Extremes extremes(int from, int to) {
        boolean floatingPoint = isFloatingPoint();
        long nan = type == Type.FLOAT ? Float.floatToIntBits(Float.NaN) : Double.doubleToLongBits(Double.NaN);
        long leastKey = 0;
        long greatestKey = 0;
        int least = -1;
        int greatest = -1;
        int nanCount = 0;
        for (int i = from; i < to; i++) {
            if (floatingPoint && bits[i] == nan) {
                nanCount++;
                continue;
            }
            long key = orderKey(bits[i]);
            if (key < leastKey || least < 0) {
                leastKey = key;
                least = i;
            }
            if (key > greatestKey || greatest < 0) {
                greatestKey = key;
                greatest = i;
            }
        }
        return new Extremes(least, greatest, nanCount);
    }

    @Override
    public byte[] bound(int position) {
        ByteWriter plain = new ByteWriter(Long.BYTES);
        writePlain(position, position + 1, plain);
        return plain.toArray();
    }
}
