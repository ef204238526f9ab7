package io.lakehouse.execution.accumulator;

import io.lakehouse.execution.rows.Batches;
import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;

/**
 * Keeps one value of any type for each group: that of the row whose last argument is least or greatest, or of the first
 * row. Rows whose last argument is null are left out, and of equal rows the earlier stays.
 *
 * <p>Picked values are appended, with their keys, and those that were replaced are dropped now and then.
 */
public final class PickingAccumulator implements CombinableAccumulator {
    private static final int MIN_GARBAGE = 256;

    private final DataType type;
    private final Pick pick;
    private VectorBuilder values;
    private BytesVector.Builder keys;
    /** For each group, the position of its value plus one. */
    private int[] picked = new int[0];
    /** For each group, its best row in the present batch plus one; all zero between batches. */
    private int[] candidates = new int[0];

    /** Which row wins. */
    public enum Pick {
        LEAST,
        GREATEST,
        FIRST
    }

    public PickingAccumulator(DataType type, Pick pick) {
        this.type = type;
        this.pick = pick;
        values = VectorBuilder.create(type, 0);
        keys = new BytesVector.Builder(DataType.VARBINARY, 0);
    }

    @Override
    public void ensureGroups(int count) {
        if (count > picked.length) {
            picked = Arrays.copyOf(picked, Math.max(count, 2 * picked.length));
            candidates = new int[picked.length];
        }
    }

    @Override
    public void add(int[] groups, Batch arguments) {
        Vector last = arguments.column(arguments.columns().size() - 1);
        BytesVector rowKeys;
        if (pick == Pick.FIRST) {
            rowKeys = new BytesVector(
                    DataType.VARBINARY, last.size(), new int[last.size() + 1], new byte[0], last.validity());
        } else {
            rowKeys = KeyEncoder.SQL.comparable(last);
        }
        offer(groups, arguments.column(0), rowKeys);
    }

    private void offer(int[] groups, Vector rowValues, BytesVector rowKeys) {
        for (int row = 0; row < rowKeys.size(); row++) {
            int best = candidates[groups[row]] - 1;
            if (!rowKeys.isNull(row) && (best < 0 || beats(rowKeys, row, rowKeys, best))) {
                candidates[groups[row]] = row + 1;
            }
        }
        BytesVector earlierKeys = keys.build();
        for (int row = 0; row < rowKeys.size(); row++) {
            int group = groups[row];
            if (candidates[group] == row + 1) {
                candidates[group] = 0;
                pickIfBetter(group, earlierKeys, rowValues, rowKeys, row);
            }
        }
        dropGarbage();
    }

    private void pickIfBetter(int group, BytesVector earlierKeys, Vector rowValues, BytesVector rowKeys, int row) {
        if (picked[group] == 0 || beats(rowKeys, row, earlierKeys, picked[group] - 1)) {
            values.appendRow(rowValues, row);
            keys.appendRow(rowKeys, row);
            picked[group] = values.size();
        }
    }

    private boolean beats(BytesVector challengers, int challenger, BytesVector holders, int holder) {
        int order = KeyEncoder.compare(challengers, challenger, holders, holder);
        return pick == Pick.LEAST ? order < 0 : order > 0;
    }

    private void dropGarbage() {
        if (values.size() < 2L * picked.length + MIN_GARBAGE) {
            return;
        }
        Vector oldValues = values.build();
        Vector oldKeys = keys.build();
        values = VectorBuilder.create(type, picked.length);
        keys = new BytesVector.Builder(DataType.VARBINARY, picked.length);
        for (int group = 0; group < picked.length; group++) {
            if (picked[group] != 0) {
                values.appendRow(oldValues, picked[group] - 1);
                keys.appendRow(oldKeys, picked[group] - 1);
                picked[group] = values.size();
            }
        }
    }

    @Override
    public void combine(int group, CombinableAccumulator source, int sourceGroup) {
        PickingAccumulator other = (PickingAccumulator) source;
        if (other.picked[sourceGroup] != 0) {
            pickIfBetter(group, keys.build(), other.values.build(), other.keys.build(), other.picked[sourceGroup] - 1);
            dropGarbage();
        }
    }

    @Override
    public void clear(int group) {
        picked[group] = 0;
    }

    @Override
    public Vector save(int from, int count) {
        return Batches.toStruct(Batch.of(result(from, count), read(keys, from, count)));
    }

    @Override
    public void mergeSaved(int[] groups, Vector states) {
        List<Vector> parts = ((StructVector) states).children();
        offer(groups, parts.get(0), (BytesVector) parts.get(1));
    }

    @Override
    public Vector result(int from, int count) {
        return read(values, from, count);
    }

    private Vector read(VectorBuilder column, int from, int count) {
        int[] positions = new int[count];
        for (int i = 0; i < count; i++) {
            positions[i] = picked[from + i] == 0 ? Batches.NO_ROW : picked[from + i] - 1;
        }
        return Batches.gatherOrNull(column.build(), positions, count);
    }

    @Override
    public long retainedBytes() {
        return values.retainedBytes() + keys.retainedBytes() + 2L * picked.length * Integer.BYTES;
    }
}
