package io.lakehouse.storage.vector;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Grows one flat vector. Sources may be encoded in any way, but must have its layout. Not thread-safe. */
public abstract class VectorBuilder {
    static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 64;

    final DataType type;
    int size;
    private int capacity;
    private long @Nullable [] validity;

    VectorBuilder(DataType type, int capacity) {
        this.type = type;
        this.capacity = capacity;
    }

    public static VectorBuilder create(DataType type, int expectedSize) {
        return switch (type.layout()) {
            case BOOLEAN -> new BooleanVector.Builder(type, expectedSize);
            case INT -> new IntVector.Builder(type, expectedSize);
            case LONG -> new LongVector.Builder(type, expectedSize);
            case DOUBLE -> new DoubleVector.Builder(type, expectedSize);
            case WIDE_DECIMAL -> new WideDecimalVector.Builder(type, expectedSize);
            case BYTES -> new BytesVector.Builder(type, expectedSize);
            case LIST -> new ListVector.Builder(type, expectedSize);
            case STRUCT -> new StructVector.Builder(type, expectedSize);
        };
    }

    public final int size() {
        return size;
    }

    public final void appendNull() {
        ensureRoom(1);
        putNull();
        markNull(size++);
    }

    /** Appends a boxed value. Not for hot paths. */
    public final void appendValue(@Nullable Object value) {
        if (value == null) {
            appendNull();
        } else {
            appendBoxed(value);
        }
    }

    public final void appendRow(Vector source, int row) {
        if (source.isNull(row)) {
            appendNull();
        } else if (source instanceof DictionaryVector encoded) {
            appendFlatRow(encoded.dictionary(), encoded.codes()[row]);
        } else if (source instanceof ConstantVector constant) {
            appendFlatRow(constant.single(), 0);
        } else {
            appendFlatRow(source, row);
        }
    }

    /** Appends the values at the first {@code count} row numbers. */
    public final void appendRows(Vector source, int[] rows, int count) {
        appendAll(source.gather(rows, count));
    }

    public final void appendAll(Vector source) {
        appendRange(source, 0, source.size());
    }

    public final void appendRange(Vector source, int from, int count) {
        if (source instanceof DictionaryVector || source instanceof ConstantVector) {
            appendAll(source.slice(from, count).flatten());
            return;
        }
        ensureRoom(count);
        putRange(source, from, count);
        if (source.validity() != null) {
            for (int i = 0; i < count; i++) {
                if (source.isNull(from + i)) {
                    markNull(size + i);
                }
            }
        }
        size += count;
    }

    /**
     * The rows appended so far, without a copy. Appending may go on: it never changes the rows of a vector that was
     * built before.
     */
    public abstract Vector build();

    public final long retainedBytes() {
        return build().retainedBytes();
    }

    /** Resizes the arrays that have a slot for each row. */
    abstract void resize(int newCapacity);

    /** Fills slot {@code size} for a null row, where the layout needs that. */
    void putNull() {}

    /** Copies the values of a flat vector to the slots from {@code size} on. */
    abstract void putRange(Vector source, int from, int count);

    abstract void appendFlatRow(Vector source, int row);

    abstract void appendBoxed(Object value);

    final long @Nullable [] validity() {
        return validity;
    }

    final void ensureRoom(int count) {
        if (count > capacity - size) {
            grow((long) size + count);
        }
    }

    private void grow(long needed) {
        capacity = grownLength(capacity, needed);
        resize(capacity);
        if (validity != null) {
            int oldWords = validity.length;
            validity = Arrays.copyOf(validity, Bits.wordCount(capacity));
            Arrays.fill(validity, oldWords, validity.length, -1L);
        }
    }

    static int grownLength(int current, long needed) {
        if (needed > MAX_ARRAY_LENGTH) {
            throw new LakehouseException(ErrorCode.LIMIT_EXCEEDED, "One batch of a column would pass 2 GB");
        }
        return (int) Math.min(MAX_ARRAY_LENGTH, Math.max(needed, Math.max(16, 2L * current)));
    }

    private void markNull(int row) {
        if (validity == null) {
            validity = Bits.allSet(capacity);
        }
        Bits.clear(validity, row);
    }
}
