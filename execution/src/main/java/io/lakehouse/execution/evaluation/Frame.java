package io.lakehouse.execution.evaluation;

import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Bits;
import io.lakehouse.storage.vector.Vector;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The rows on which nodes are being evaluated, and the values found so far. A frame for a subset of the rows gathers
 * only the columns and values that are asked of it.
 */
final class Frame {
    private final Batch batch;
    private final @Nullable Frame parent;
    private final int[] parentRows;
    private final int size;
    private final Map<Node, Vector> values = new HashMap<>();

    private Frame(Batch batch, @Nullable Frame parent, int[] parentRows, int size) {
        this.batch = batch;
        this.parent = parent;
        this.parentRows = parentRows;
        this.size = size;
    }

    static Frame of(Batch batch) {
        return new Frame(batch, null, new int[0], batch.size());
    }

    /** The first {@code count} of these ascending rows, which must not change while the new frame is in use. */
    Frame subset(int[] rows, int count) {
        return count == size ? this : new Frame(batch, this, rows, count);
    }

    int size() {
        return size;
    }

    Vector column(int index) {
        return parent == null ? batch.column(index) : parent.column(index).gather(parentRows, size);
    }

    /**
     * Keeps only values that will be asked for again, so that a long expression does not hold a vector for each step.
     */
    Vector value(Node node) {
        if (!node.isShared()) {
            return node.compute(this);
        }
        Vector value = known(node);
        if (value == null) {
            value = node.compute(this);
        }
        values.put(node, value);
        return value;
    }

    private @Nullable Vector known(Node node) {
        Vector value = values.get(node);
        if (value != null || parent == null) {
            return value;
        }
        Vector inherited = parent.known(node);
        return inherited == null ? null : inherited.gather(parentRows, size);
    }

    /**
     * Writes to {@code selected} those of the given rows for which a condition is TRUE, and returns their number. No
     * other row raises an error. The two arrays may be the same.
     */
    int select(Node condition, int[] rows, int count, int[] selected) {
        if (count == size) {
            return Bits.toIndexes(Truth.trueBits(value(condition)), size, selected);
        }
        if (prefersAllRows(condition, count)) {
            long[] passing = Truth.trueBits(value(condition));
            int passed = 0;
            for (int i = 0; i < count; i++) {
                int row = rows[i];
                selected[passed] = row;
                passed += (int) (passing[row >>> 6] >>> row) & 1;
            }
            return passed;
        }
        int[] positions = new int[count];
        int passed = Bits.toIndexes(Truth.trueBits(subset(rows, count).value(condition)), count, positions);
        for (int i = 0; i < passed; i++) {
            selected[i] = rows[positions[i]];
        }
        return passed;
    }

    /** Whether it is safe, and cheaper than gathering, to evaluate a node on all rows when only some are wanted. */
    boolean prefersAllRows(Node node, int wantedRows) {
        return wantedRows == size || (!node.canFail() && wantedRows >= size / 2);
    }
}
