package io.lakehouse.storage.parquet.encoding;

import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.bytes.LittleEndian;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.DoubleVector;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.parquet.format.Type;

/** PLAIN values of one width, end to end. */
final class PlainFixedDecoder implements ValueDecoder {
    private final Type type;
    private final int width;
    private final ByteReader page;

    PlainFixedDecoder(Type type, int width, ByteReader page) {
        this.type = type;
        this.width = width;
        this.page = page;
    }

    /** BYTE_STREAM_SPLIT holds the first bytes of all values, then all their second bytes, and so on. */
    static PlainFixedDecoder ofSplitStreams(Type type, int width, ByteReader page) {
        Damage.check(page.remaining() % width == 0, "the byte streams of a page differ in length");
        int count = page.remaining() / width;
        byte[] data = page.array();
        byte[] plain = new byte[page.remaining()];
        for (int stream = 0; stream < width && count > 0; stream++) {
            int start = page.take(count);
            for (int i = 0; i < count; i++) {
                plain[i * width + stream] = data[start + i];
            }
        }
        return new PlainFixedDecoder(type, width, new ByteReader(plain));
    }

    @Override
    public Vector read(int count) {
        int start = page.take((long) count * width);
        byte[] data = page.array();
        ByteBuffer view = LittleEndian.view(data, start, count * width);
        switch (type) {
            case INT32 -> {
                int[] values = new int[count];
                view.asIntBuffer().get(values);
                return new IntVector(DataType.INTEGER, count, values, null);
            }
            case INT64 -> {
                long[] values = new long[count];
                view.asLongBuffer().get(values);
                return new LongVector(DataType.BIGINT, count, values, null);
            }
            case FLOAT -> {
                double[] values = new double[count];
                for (int i = 0; i < count; i++) {
                    values[i] = Float.intBitsToFloat(LittleEndian.getInt(data, start + i * Float.BYTES));
                }
                return new DoubleVector(DataType.DOUBLE, count, values, null);
            }
            case DOUBLE -> {
                double[] values = new double[count];
                view.asDoubleBuffer().get(values);
                return new DoubleVector(DataType.DOUBLE, count, values, null);
            }
            default -> {
                return binaries(Arrays.copyOfRange(data, start, start + count * width), count);
            }
        }
    }

    @Override
    public Vector readSelected(int count, int[] positions, int selected) {
        int start = page.take((long) count * width);
        byte[] data = page.array();
        switch (type) {
            case INT32 -> {
                int[] values = new int[selected];
                for (int i = 0; i < selected; i++) {
                    values[i] = LittleEndian.getInt(data, start + positions[i] * Integer.BYTES);
                }
                return new IntVector(DataType.INTEGER, selected, values, null);
            }
            case INT64 -> {
                long[] values = new long[selected];
                for (int i = 0; i < selected; i++) {
                    values[i] = LittleEndian.getLong(data, start + positions[i] * Long.BYTES);
                }
                return new LongVector(DataType.BIGINT, selected, values, null);
            }
            case FLOAT, DOUBLE -> {
                double[] values = new double[selected];
                for (int i = 0; i < selected; i++) {
                    int offset = start + positions[i] * width;
                    values[i] = width == Float.BYTES
                            ? Float.intBitsToFloat(LittleEndian.getInt(data, offset))
                            : Double.longBitsToDouble(LittleEndian.getLong(data, offset));
                }
                return new DoubleVector(DataType.DOUBLE, selected, values, null);
            }
            default -> {
                byte[] values = new byte[selected * width];
                for (int i = 0; i < selected; i++) {
                    System.arraycopy(data, start + positions[i] * width, values, i * width, width);
                }
                return binaries(values, selected);
            }
        }
    }

    @Override
    public void skip(int count) {
        page.take((long) count * width);
    }

    private BytesVector binaries(byte[] values, int count) {
        int[] offsets = new int[count + 1];
        for (int i = 0; i <= count; i++) {
            offsets[i] = i * width;
        }
        return new BytesVector(DataType.VARBINARY, count, offsets, values, null);
    }
}
