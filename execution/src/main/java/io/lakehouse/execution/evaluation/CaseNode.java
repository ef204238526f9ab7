package io.lakehouse.execution.evaluation;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Rows;
import io.lakehouse.storage.vector.Vector;
import java.util.List;

/** CASE. Each result is computed only for the rows that choose it. */
final class CaseNode extends Node {
    private final DataType type;
    private final List<Node> operands;

    /** The operands are each condition followed by its result, and last the ELSE. */
    CaseNode(DataType type, List<Node> operands) {
        super(anyCanFail(operands));
        this.type = type;
        this.operands = operands;
    }

    @Override
    Vector compute(Frame frame) {
        Pieces result = new Pieces(type, frame.size());
        int[] open = Rows.range(0, frame.size());
        int[] chosen = new int[frame.size()];
        int openCount = frame.size();
        for (int i = 0; i + 1 < operands.size() && openCount > 0; i += 2) {
            int chosenCount = frame.select(operands.get(i), open, openCount, chosen);
            if (chosenCount > 0) {
                result.put(chosen, frame.subset(chosen, chosenCount).value(operands.get(i + 1)));
                openCount = remove(open, openCount, chosen, chosenCount);
            }
        }
        if (openCount > 0) {
            result.put(open, frame.subset(open, openCount).value(operands.get(operands.size() - 1)));
        }
        return result.build();
    }

    /** Removes an ascending subset from ascending rows, and returns how many are left. */
    private static int remove(int[] rows, int count, int[] subset, int subsetCount) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int removed = i - kept;
            int row = rows[i];
            rows[kept] = row;
            kept += removed < subsetCount && subset[removed] == row ? 0 : 1;
        }
        return kept;
    }
}
