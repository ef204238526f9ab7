package io.lakehouse.storage.parquet.column;

import io.lakehouse.storage.file.ColumnReader;
import io.lakehouse.storage.vector.Vector;
import java.util.List;

/** A top-level struct, list, map or variant. */
final class NestedColumnReader implements ColumnReader {
    private final List<LeafReader> leaves;
    private final Assembler root;
    private int row;

    NestedColumnReader(List<LeafReader> leaves, Assembler root) {
        this.leaves = List.copyOf(leaves);
        this.root = root;
    }

    @Override
    public Vector read(int rowCount) {
        for (LeafReader leaf : leaves) {
            leaf.read(row, rowCount);
        }
        row += rowCount;
        return root.assemble(rowCount);
    }

    @Override
    public void skip(int rowCount) {
        row += rowCount;
    }

    /** Assembles only the span from the first selected row to the last. */
    @Override
    public Vector readSelected(int rowCount, int[] rows, int count) {
        int first = count == 0 ? 0 : rows[0];
        int span = count == 0 ? 0 : rows[count - 1] + 1 - first;
        skip(first);
        Vector spanned = read(span);
        skip(rowCount - first - span);
        if (count == span) {
            return spanned;
        }
        int[] positions = new int[count];
        for (int i = 0; i < count; i++) {
            positions[i] = rows[i] - first;
        }
        return spanned.gather(positions, count);
    }
}
