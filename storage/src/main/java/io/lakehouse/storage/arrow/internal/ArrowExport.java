package io.lakehouse.storage.arrow.internal;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.variant.Variant;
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
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;

/**
 * Copies batches into Arrow's off-heap buffers, depth first in the order of the columnar format.
 *
 * <p>Values pass through a heap staging buffer, since an {@code ArrowBuf} takes bulk copies only from byte arrays
 * unless the JVM is started with {@code --add-opens}. Not thread-safe.
 */
final class ArrowExport {
    private static final int WIDE_BYTES = 16;

    private final BufferAllocator allocator;
    private final List<ArrowFieldNode> nodes = new ArrayList<>();
    private final List<ArrowBuf> buffers = new ArrayList<>();
    private ByteBuffer staging = ByteBuffer.allocate(0);

    ArrowExport(BufferAllocator allocator) {
        this.allocator = allocator;
    }

    /** The caller closes the result. */
    ArrowRecordBatch export(Batch batch, List<Field> fields) {
        try {
            for (int i = 0; i < fields.size(); i++) {
                addColumn(fields.get(i).type(), batch.column(i).flatten());
            }
            return new ArrowRecordBatch(batch.size(), List.copyOf(nodes), List.copyOf(buffers));
        } finally {
            buffers.forEach(ArrowBuf::close);
            buffers.clear();
            nodes.clear();
        }
    }

    private void addColumn(DataType type, Vector vector) {
        int size = vector.size();
        nodes.add(new ArrowFieldNode(size, vector.nullCount()));
        if (type.equals(DataType.NULL)) {
            return;
        }
        long[] validity = vector.validity();
        addBits(validity == null ? Bits.allSet(size) : validity, size);
        switch (type.kind()) {
            case BOOLEAN -> addBits(((BooleanVector) vector).bits(), size);
            case TINYINT, SMALLINT, REAL -> addNarrowed(type, vector);
            case DECIMAL -> addDecimals(vector);
            case VARCHAR, VARBINARY -> addBytes((BytesVector) vector);
            case UUID -> addUuids((BytesVector) vector);
            case VARIANT -> addVariants((BytesVector) vector);
            case ARRAY, MAP -> addLists(type, (ListVector) vector);
            case STRUCT -> {
                for (int i = 0; i < type.children().size(); i++) {
                    addColumn(
                            type.childType(i),
                            ((StructVector) vector).children().get(i));
                }
            }
            default -> addFixedWidth(vector);
        }
    }

    private void addBits(long[] bits, int size) {
        int words = Bits.wordCount(size);
        stage(words, Long.BYTES).asLongBuffer().put(bits, 0, words);
        addStaged();
    }

    private void addFixedWidth(Vector vector) {
        int size = vector.size();
        if (vector instanceof IntVector ints) {
            stage(size, Integer.BYTES).asIntBuffer().put(ints.values(), 0, size);
        } else if (vector instanceof LongVector longs) {
            stage(size, Long.BYTES).asLongBuffer().put(longs.values(), 0, size);
        } else {
            stage(size, Double.BYTES).asDoubleBuffer().put(((DoubleVector) vector).values(), 0, size);
        }
        addStaged();
    }

    private void addNarrowed(DataType type, Vector vector) {
        int size = vector.size();
        if (vector instanceof DoubleVector doubles) {
            ByteBuffer target = stage(size, Float.BYTES);
            for (int row = 0; row < size; row++) {
                target.putFloat((float) doubles.values()[row]);
            }
        } else if (type.equals(DataType.SMALLINT)) {
            ByteBuffer target = stage(size, Short.BYTES);
            for (int row = 0; row < size; row++) {
                target.putShort((short) ((IntVector) vector).values()[row]);
            }
        } else {
            ByteBuffer target = stage(size, Byte.BYTES);
            for (int row = 0; row < size; row++) {
                target.put((byte) ((IntVector) vector).values()[row]);
            }
        }
        addStaged();
    }

    private void addDecimals(Vector vector) {
        ByteBuffer target = stage(vector.size(), WIDE_BYTES);
        if (vector instanceof WideDecimalVector wide) {
            for (int row = 0; row < vector.size(); row++) {
                target.putLong(wide.low()[row]).putLong(wide.high(row));
            }
        } else {
            long[] values = ((LongVector) vector).values();
            for (int row = 0; row < vector.size(); row++) {
                target.putLong(values[row]).putLong(values[row] >> 63);
            }
        }
        addStaged();
    }

    private void addBytes(BytesVector vector) {
        int[] offsets = vector.offsets();
        addOffsets(offsets, vector.size());
        add(vector.data(), offsets[0], offsets[vector.size()] - offsets[0]);
    }

    private void addUuids(BytesVector vector) {
        ByteBuffer target = stage(vector.size(), WIDE_BYTES);
        for (int row = 0; row < vector.size(); row++) {
            if (!vector.isNull(row)) {
                target.put(row * WIDE_BYTES, vector.data(), vector.offsets()[row], WIDE_BYTES);
            }
        }
        addStaged();
    }

    private void addVariants(BytesVector vector) {
        BytesVector.Builder metadata = new BytesVector.Builder(DataType.VARBINARY, vector.size());
        BytesVector.Builder values = new BytesVector.Builder(DataType.VARBINARY, vector.size());
        for (int row = 0; row < vector.size(); row++) {
            int start = vector.offsets()[row];
            int length = vector.isNull(row) ? 0 : vector.length(row);
            int split = length == 0 ? 0 : Variant.metadataLength(vector.data(), start, length);
            metadata.append(vector.data(), start, split);
            values.append(vector.data(), start + split, length - split);
        }
        addColumn(DataType.VARBINARY, metadata.build());
        addColumn(DataType.VARBINARY, values.build());
    }

    private void addLists(DataType type, ListVector vector) {
        int[] offsets = vector.offsets();
        addOffsets(offsets, vector.size());
        addColumn(type.elementType(), vector.elements().slice(offsets[0], offsets[vector.size()] - offsets[0]));
    }

    private void addOffsets(int[] offsets, int size) {
        ByteBuffer target = stage(size + 1, Integer.BYTES);
        if (offsets[0] == 0) {
            target.asIntBuffer().put(offsets, 0, size + 1);
        } else {
            for (int i = 0; i <= size; i++) {
                target.putInt(offsets[i] - offsets[0]);
            }
        }
        addStaged();
    }

    private ByteBuffer stage(int count, int width) {
        int length = Math.multiplyExact(count, width);
        if (staging.capacity() < length) {
            staging = ByteBuffer.allocate(length).order(ByteOrder.nativeOrder());
        }
        return staging.clear().limit(length);
    }

    // The staging buffer is our own, so its array starts at offset 0.
    @SuppressWarnings("ByteBufferBackingArray")
    private void addStaged() {
        add(staging.array(), 0, staging.limit());
    }

    private void add(byte[] bytes, int from, int length) {
        ArrowBuf buffer = allocator.buffer(length);
        buffers.add(buffer);
        buffer.writeBytes(bytes, from, length);
    }
}
