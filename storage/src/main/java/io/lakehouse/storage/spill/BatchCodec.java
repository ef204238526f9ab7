package io.lakehouse.storage.spill;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Bits;
import io.lakehouse.storage.vector.BooleanVector;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.DoubleVector;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.ListVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.WideDecimalVector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns a batch of flat vectors into bytes and back, for files that never outlive the query.
 *
 * <p>A vector is a flag for its validity bitmap, that bitmap, and then its arrays and children in the machine's byte
 * order. Types and row counts are not stored: the reader knows them.
 */
public final class BatchCodec {
    private ByteBuffer buffer;

    private BatchCodec(ByteBuffer buffer) {
        this.buffer = buffer.order(ByteOrder.nativeOrder());
    }

    public static byte[] encode(Batch batch) {
        BatchCodec codec = new BatchCodec(ByteBuffer.allocate(Math.toIntExact(batch.retainedBytes())));
        batch.columns().forEach(codec::write);
        byte[] bytes = new byte[codec.buffer.position()];
        codec.buffer.get(0, bytes);
        return bytes;
    }

    public static Batch decode(byte[] bytes, List<DataType> types, int size) {
        BatchCodec codec = new BatchCodec(ByteBuffer.wrap(bytes));
        return new Batch(types.stream().map(type -> codec.read(type, size)).toList(), size);
    }

    private void write(Vector vector) {
        int size = vector.size();
        writeOptionalLongs(vector.validity(), Bits.wordCount(size));
        switch (vector.type().layout()) {
            case BOOLEAN -> writeLongs(((BooleanVector) vector).bits(), Bits.wordCount(size));
            case INT -> writeInts(((IntVector) vector).values(), size);
            case LONG -> writeLongs(((LongVector) vector).values(), size);
            case DOUBLE -> claim(size * Double.BYTES).asDoubleBuffer().put(((DoubleVector) vector).values(), 0, size);
            case WIDE_DECIMAL -> {
                writeLongs(((WideDecimalVector) vector).low(), size);
                writeOptionalLongs(((WideDecimalVector) vector).high(), size);
            }
            case BYTES -> {
                BytesVector strings = (BytesVector) vector;
                writeInts(strings.offsets(), size + 1);
                claim(strings.offsets()[size]).put(strings.data(), 0, strings.offsets()[size]);
            }
            case LIST -> {
                ListVector lists = (ListVector) vector;
                writeInts(lists.offsets(), size + 1);
                write(lists.elements().slice(0, lists.offsets()[size]));
            }
            case STRUCT -> ((StructVector) vector).children().forEach(child -> write(child.slice(0, size)));
        }
    }

    private Vector read(DataType type, int size) {
        long[] validity = readOptionalLongs(Bits.wordCount(size));
        return switch (type.layout()) {
            case BOOLEAN -> new BooleanVector(type, size, readLongs(Bits.wordCount(size)), validity);
            case INT -> new IntVector(type, size, readInts(size), validity);
            case LONG -> new LongVector(type, size, readLongs(size), validity);
            case DOUBLE -> {
                double[] values = new double[size];
                advance(size * Double.BYTES).asDoubleBuffer().get(values);
                yield new DoubleVector(type, size, values, validity);
            }
            case WIDE_DECIMAL -> new WideDecimalVector(type, size, readLongs(size), readOptionalLongs(size), validity);
            case BYTES -> {
                int[] offsets = readInts(size + 1);
                byte[] data = new byte[offsets[size]];
                buffer.get(data);
                yield new BytesVector(type, size, offsets, data, validity);
            }
            case LIST -> {
                int[] offsets = readInts(size + 1);
                yield new ListVector(type, size, offsets, read(type.elementType(), offsets[size]), validity);
            }
            case STRUCT -> {
                List<Vector> children = type.children().stream()
                        .map(field -> read(field.type(), size))
                        .toList();
                yield new StructVector(type, size, children, validity);
            }
        };
    }

    private void writeOptionalLongs(long @Nullable [] values, int count) {
        claim(1).put((byte) (values == null ? 0 : 1));
        if (values != null) {
            writeLongs(values, count);
        }
    }

    private void writeLongs(long[] values, int count) {
        claim(count * Long.BYTES).asLongBuffer().put(values, 0, count);
    }

    private void writeInts(int[] values, int count) {
        claim(count * Integer.BYTES).asIntBuffer().put(values, 0, count);
    }

    private long @Nullable [] readOptionalLongs(int count) {
        return buffer.get() == 0 ? null : readLongs(count);
    }

    private long[] readLongs(int count) {
        long[] values = new long[count];
        advance(count * Long.BYTES).asLongBuffer().get(values);
        return values;
    }

    private int[] readInts(int count) {
        int[] values = new int[count];
        advance(count * Integer.BYTES).asIntBuffer().get(values);
        return values;
    }

    /** As {@link #advance}, growing the buffer if need be. */
    private ByteBuffer claim(int length) {
        if (length > buffer.remaining()) {
            int capacity = Math.addExact(buffer.position(), length + buffer.position() / 8);
            buffer = ByteBuffer.allocate(capacity).order(buffer.order()).put(buffer.flip());
        }
        return advance(length);
    }

    /** A view of the next bytes, which the buffer moves past. */
    private ByteBuffer advance(int length) {
        ByteBuffer view = buffer.slice(buffer.position(), length).order(buffer.order());
        buffer.position(buffer.position() + length);
        return view;
    }
}
