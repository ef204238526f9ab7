package io.lakehouse.execution.evaluation;

import static java.util.Objects.requireNonNull;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Bits;
import io.lakehouse.storage.vector.BooleanVector;
import io.lakehouse.storage.vector.Vector;
import java.util.List;

/** AND or OR in three-valued logic. A term raises no error for a row that an earlier term decided. */
final class LogicNode extends Node {
    private final List<Node> terms;
    /** The value that decides the result when one term has it: FALSE for AND, and TRUE for OR. */
    private final boolean decisive;

    private LogicNode(List<Node> terms, boolean decisive) {
        super(anyCanFail(terms));
        this.terms = terms;
        this.decisive = decisive;
    }

    static LogicNode and(List<Node> terms) {
        return new LogicNode(terms, false);
    }

    static LogicNode or(List<Node> terms) {
        return new LogicNode(terms, true);
    }

    @Override
    Vector compute(Frame frame) {
        int size = frame.size();
        long[] open = Bits.allSet(size);
        long[] unknown = Bits.allClear(size);
        int openCount = size;
        for (int i = 0; i < terms.size() && openCount > 0; i++) {
            if (frame.prefersAllRows(terms.get(i), openCount)) {
                applyToAll(frame.value(terms.get(i)), open, unknown);
            } else {
                int[] rows = new int[openCount];
                Bits.toIndexes(open, size, rows);
                applyToRows(frame.subset(rows, openCount).value(terms.get(i)), rows, open, unknown);
            }
            openCount = Bits.count(open, size);
        }
        long[] nulls = requireNonNull(Bits.and(open, unknown, size));
        long[] validity = Bits.count(nulls, size) == 0 ? null : Truth.inverse(nulls, size);
        return new BooleanVector(DataType.BOOLEAN, size, decisive ? Truth.inverse(open, size) : open, validity);
    }

    private void applyToAll(Vector term, long[] open, long[] unknown) {
        long[] decided = decidedBits(term);
        long[] validity = term.validity();
        for (int word = 0; word < open.length; word++) {
            open[word] &= ~decided[word];
            unknown[word] |= validity == null ? 0 : ~validity[word];
        }
    }

    private void applyToRows(Vector term, int[] rows, long[] open, long[] unknown) {
        long[] decided = decidedBits(term);
        for (int i = 0; i < rows.length; i++) {
            open[rows[i] >>> 6] &= ~(((decided[i >>> 6] >>> i) & 1L) << rows[i]);
            if (term.isNull(i)) {
                Bits.set(unknown, rows[i]);
            }
        }
    }

    private long[] decidedBits(Vector term) {
        return decisive ? Truth.trueBits(term) : Truth.falseBits(term);
    }
}
