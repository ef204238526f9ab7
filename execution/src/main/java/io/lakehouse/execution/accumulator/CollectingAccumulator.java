package io.lakehouse.execution.accumulator;

import io.lakehouse.execution.rows.Batches;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchBuilder;
import io.lakehouse.storage.vector.ListVector;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** Keeps every row, chained by group, for the functions that need them all. */
public final class CollectingAccumulator implements Accumulator {
    /** What finishing needs for each row, besides a copy of it, if it sorts. */
    private static final int FINISHING_BYTES_PER_ROW = 24;

    private final BatchBuilder rows;
    private final Finisher finisher;
    /** For each row, the one before it in its group. */
    private int[] previous = new int[0];

    private int[] lastRows = new int[0];
    private int[] counts = new int[0];

    public CollectingAccumulator(List<DataType> types, Finisher finisher) {
        this.rows = new BatchBuilder(types, 0);
        this.finisher = finisher;
    }

    public Finisher finisher() {
        return finisher;
    }

    @Override
    public void ensureGroups(int count) {
        if (count > counts.length) {
            counts = Arrays.copyOf(counts, Math.max(count, 2 * counts.length));
            lastRows = Arrays.copyOf(lastRows, counts.length);
        }
    }

    @Override
    public void add(int[] groups, Batch arguments) {
        int first = rows.size();
        rows.appendAll(arguments);
        if (rows.size() > previous.length) {
            previous = Arrays.copyOf(previous, Math.max(rows.size(), Batches.arrayLength(2L * previous.length)));
        }
        for (int row = 0; row < arguments.size(); row++) {
            int group = groups[row];
            previous[first + row] = lastRows[group];
            lastRows[group] = first + row;
            counts[group]++;
        }
    }

    @Override
    public Vector save(int from, int count) {
        int[] offsets = offsets(from, count);
        Vector elements = Batches.toStruct(rowsOf(from, offsets));
        return new ListVector(DataType.array(elements.type()), count, offsets, elements, null);
    }

    @Override
    public void mergeSaved(int[] groups, Vector states) {
        ListVector lists = (ListVector) states;
        int[] offsets = lists.offsets();
        int[] rowGroups = new int[offsets[lists.size()] - offsets[0]];
        for (int i = 0; i < lists.size(); i++) {
            Arrays.fill(rowGroups, offsets[i] - offsets[0], offsets[i + 1] - offsets[0], groups[i]);
        }
        StructVector elements = (StructVector) lists.elements().slice(offsets[0], rowGroups.length);
        add(rowGroups, new Batch(elements.children(), rowGroups.length));
    }

    @Override
    public Vector result(int from, int count) {
        int[] offsets = offsets(from, count);
        return finisher.finish(rowsOf(from, offsets), offsets);
    }

    private int[] offsets(int from, int count) {
        int[] offsets = new int[count + 1];
        for (int i = 0; i < count; i++) {
            offsets[i + 1] = offsets[i] + counts[from + i];
        }
        return offsets;
    }

    private Batch rowsOf(int firstGroup, int[] offsets) {
        int[] order = new int[offsets[offsets.length - 1]];
        for (int i = 0; i + 1 < offsets.length; i++) {
            int row = lastRows[firstGroup + i];
            for (int position = offsets[i + 1] - 1; position >= offsets[i]; position--) {
                order[position] = row;
                row = previous[row];
            }
        }
        return rows.build().gather(order, order.length);
    }

    @Override
    public long retainedBytes() {
        return rows.retainedBytes()
                + ((long) previous.length + 2L * counts.length) * Integer.BYTES
                + (long) rows.size() * FINISHING_BYTES_PER_ROW;
    }
}
