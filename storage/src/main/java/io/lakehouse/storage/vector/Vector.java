package io.lakehouse.storage.vector;

import io.lakehouse.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An immutable column of values.
 *
 * <p>A vector is either flat, with one class for each {@link io.lakehouse.storage.type.Layout}, or encoded as a
 * {@link DictionaryVector} or a {@link ConstantVector}. Any consumer may be handed an encoded one, and calls
 * {@link #flatten} unless it has a faster way.
 *
 * <p>Constructors take ownership of their arrays, and accessors expose them without copying. Nobody writes to them
 * afterwards, so vectors may share arrays, be kept, and cross threads. Arrays may be longer than {@link #size}. The
 * slot of a null row holds an arbitrary value, so a kernel that can fail must not fail on it.
 */
public abstract sealed class Vector
        permits BooleanVector,
                IntVector,
                LongVector,
                DoubleVector,
                WideDecimalVector,
                BytesVector,
                ListVector,
                StructVector,
                DictionaryVector,
                ConstantVector {
    private final DataType type;
    private final int size;
    private final long @Nullable [] validity;

    Vector(DataType type, int size, long @Nullable [] validity) {
        this.type = type;
        this.size = size;
        this.validity = validity;
    }

    /** A flat vector of boxed values. */
    public static Vector of(DataType type, List<? extends @Nullable Object> values) {
        VectorBuilder builder = VectorBuilder.create(type, values.size());
        for (Object value : values) {
            builder.appendValue(value);
        }
        return builder.build();
    }

    public final DataType type() {
        return type;
    }

    public final int size() {
        return size;
    }

    /** A bitmap in which the rows that are not null are set; may be null if no row is null. */
    public final long @Nullable [] validity() {
        return validity;
    }

    public final boolean isNull(int row) {
        return validity != null && !Bits.get(validity, row);
    }

    public final int nullCount() {
        return validity == null ? 0 : size - Bits.count(validity, size);
    }

    /** The same values in the flat class of the type's layout. */
    public Vector flatten() {
        return this;
    }

    /** The values at the first {@code count} row numbers, which may repeat. The array is not kept. */
    public abstract Vector gather(int[] rows, int count);

    public Vector slice(int from, int count) {
        return from == 0 && count == size ? this : gather(Rows.range(from, count), count);
    }

    /** This vector with nulls also wherever {@code valid} is clear. */
    public final Vector masked(long @Nullable [] valid) {
        return valid == null ? this : withValidity(Bits.and(validity, valid, size));
    }

    /** One value, boxed as {@link io.lakehouse.storage.type.TypeKind} describes. Not for hot paths. */
    public final @Nullable Object value(int row) {
        return isNull(row) ? null : box(row);
    }

    /** Every value, boxed. */
    public final List<@Nullable Object> toList() {
        return toList(0, size);
    }

    final List<@Nullable Object> toList(int from, int to) {
        List<@Nullable Object> values = new ArrayList<>(to - from);
        for (int row = from; row < to; row++) {
            values.add(value(row));
        }
        return values;
    }

    /** The heap that this vector keeps alive, counting shared arrays in full. */
    public final long retainedBytes() {
        return valueBytes() + (validity == null ? 0 : (long) validity.length * Long.BYTES);
    }

    abstract Object box(int row);

    abstract long valueBytes();

    abstract Vector withValidity(long @Nullable [] newValidity);

    final long @Nullable [] gatherValidity(int[] rows, int count) {
        return validity == null ? null : Bits.gather(validity, rows, count);
    }

    @Override
    public final String toString() {
        return type + " " + toList();
    }
}
