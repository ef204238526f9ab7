package io.lakehouse.execution.evaluation;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Rows;
import io.lakehouse.storage.vector.Vector;
import java.util.List;

/** COALESCE. Each operand is computed only for the rows that are still null. */
final class CoalesceNode extends Node {
    private final DataType type;
    private final List<Node> operands;

    CoalesceNode(DataType type, List<Node> operands) {
        super(anyCanFail(operands));
        this.type = type;
        this.operands = operands;
    }

    @Override
    Vector compute(Frame frame) {
        Pieces result = new Pieces(type, frame.size());
        int[] open = Rows.range(0, frame.size());
        int openCount = frame.size();
        for (int i = 0; i < operands.size() && openCount > 0; i++) {
            Vector value = frame.subset(open, openCount).value(operands.get(i));
            result.put(open, value);
            openCount = value.validity() == null ? 0 : keepNulls(open, value);
        }
        return result.build();
    }

    private static int keepNulls(int[] rows, Vector value) {
        int kept = 0;
        for (int i = 0; i < value.size(); i++) {
            rows[kept] = rows[i];
            kept += value.isNull(i) ? 1 : 0;
        }
        return kept;
    }
}
