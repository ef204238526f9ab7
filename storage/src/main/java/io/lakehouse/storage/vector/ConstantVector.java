package io.lakehouse.storage.vector;

import io.lakehouse.storage.type.DataType;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** One value, or null, in every row. */
public final class ConstantVector extends Vector {
    private final Vector single;

    /** Repeats the only row of {@code single}. */
    public ConstantVector(Vector single, int size) {
        super(single.type(), size, single.isNull(0) ? Bits.allClear(size) : null);
        this.single = single.flatten();
    }

    public static ConstantVector of(DataType type, @Nullable Object value, int size) {
        return new ConstantVector(Vector.of(type, Collections.singletonList(value)), size);
    }

    /** The value, as a flat vector of one row. */
    public Vector single() {
        return single;
    }

    @Override
    public Vector flatten() {
        return single.gather(new int[size()], size());
    }

    @Override
    public ConstantVector gather(int[] rows, int count) {
        return new ConstantVector(single, count);
    }

    @Override
    public ConstantVector slice(int from, int count) {
        return new ConstantVector(single, count);
    }

    @Override
    Object box(int row) {
        return single.box(0);
    }

    @Override
    long valueBytes() {
        return single.retainedBytes();
    }

    @Override
    Vector withValidity(long @Nullable [] newValidity) {
        return DictionaryVector.of(size(), new int[size()], single, newValidity);
    }
}
