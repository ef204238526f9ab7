package io.lakehouse.execution.accumulator;

import io.lakehouse.execution.rows.Batches;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Bits;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The base of accumulators that keep a fixed number of words for each group, side by side, all zero at first. Rows with
 * a null argument are left out.
 */
abstract class WordAccumulator implements CombinableAccumulator {
    private final int width;
    private final DataType resultType;
    long[] state = new long[0];

    WordAccumulator(int width, DataType resultType) {
        this.width = width;
        this.resultType = resultType;
    }

    /** As {@link #add}, with no nulls. */
    abstract void addPresent(int[] groups, Batch arguments);

    /** Merges the words at an offset of another array into those at an offset of {@link #state}. */
    abstract void merge(int offset, long[] source, int sourceOffset);

    abstract void appendResult(int offset, VectorBuilder results);

    @Override
    public final void ensureGroups(int count) {
        if ((long) count * width > state.length) {
            state = Arrays.copyOf(state, Batches.arrayLength(Math.max((long) count * width, 2L * state.length)));
        }
    }

    @Override
    public final void add(int[] groups, Batch arguments) {
        long[] present = null;
        for (Vector argument : arguments.columns()) {
            present = Bits.and(present, argument.validity(), arguments.size());
        }
        if (present == null) {
            addPresent(groups, arguments);
            return;
        }
        int[] rows = new int[arguments.size()];
        int count = Bits.toIndexes(present, rows.length, rows);
        Batch selected = Batches.select(arguments, rows, count);
        for (int i = 0; i < count; i++) {
            rows[i] = groups[rows[i]];
        }
        addPresent(rows, selected);
    }

    @Override
    public final Vector save(int from, int count) {
        List<Vector> columns = new ArrayList<>();
        for (int word = 0; word < width; word++) {
            long[] values = new long[count];
            for (int i = 0; i < count; i++) {
                values[i] = state[(from + i) * width + word];
            }
            columns.add(new LongVector(DataType.BIGINT, count, values, null));
        }
        return Batches.toStruct(new Batch(columns, count));
    }

    @Override
    public final void mergeSaved(int[] groups, Vector states) {
        int count = states.size();
        long[] saved = new long[count * width];
        for (int word = 0; word < width; word++) {
            long[] values = ((LongVector) ((StructVector) states).children().get(word)).values();
            for (int row = 0; row < count; row++) {
                saved[row * width + word] = values[row];
            }
        }
        for (int row = 0; row < count; row++) {
            merge(groups[row] * width, saved, row * width);
        }
    }

    @Override
    public final void combine(int group, CombinableAccumulator source, int sourceGroup) {
        merge(group * width, ((WordAccumulator) source).state, sourceGroup * width);
    }

    @Override
    public final void clear(int group) {
        Arrays.fill(state, group * width, (group + 1) * width, 0);
    }

    @Override
    public Vector result(int from, int count) {
        VectorBuilder results = VectorBuilder.create(resultType, count);
        for (int group = from; group < from + count; group++) {
            appendResult(group * width, results);
        }
        return results.build();
    }

    @Override
    public final long retainedBytes() {
        return (long) state.length * Long.BYTES;
    }

    final double getDouble(int offset) {
        return Double.longBitsToDouble(state[offset]);
    }

    final void setDouble(int offset, double value) {
        state[offset] = Double.doubleToRawLongBits(value);
    }

    /** Appends a value to a builder of BIGINT, INTEGER or any other type that is held as one of those. */
    static void appendInteger(VectorBuilder results, long value) {
        if (results instanceof LongVector.Builder longs) {
            longs.append(value);
        } else {
            ((IntVector.Builder) results).append((int) value);
        }
    }
}
