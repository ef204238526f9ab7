package io.lakehouse.execution.accumulator;

import io.lakehouse.storage.key.Words;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.VectorBuilder;

/** Folds values that fit a word by an operation that does not depend on their order. */
public final class FoldAccumulator extends WordAccumulator {
    private static final int SEEN = 0;
    /** The value so far, XOR the operation's identity, so that zero words stand for no rows. */
    private static final int VALUE = 1;

    private static final int WIDTH = 2;

    private final DataType type;
    private final Operation operation;
    private final long identity;

    /** How two values give one. */
    public enum Operation {
        MIN,
        MAX,
        AND,
        OR,
        XOR
    }

    public FoldAccumulator(DataType type, Operation operation) {
        super(WIDTH, DataType.BIGINT);
        this.type = type;
        this.operation = operation;
        identity = switch (operation) {
            case MIN -> Long.MAX_VALUE;
            case MAX -> Long.MIN_VALUE;
            case AND -> -1;
            case OR, XOR -> 0;
        };
    }

    @Override
    void addPresent(int[] groups, Batch arguments) {
        long[] words = Words.of(arguments.column(0));
        for (int row = 0; row < arguments.size(); row++) {
            fold(groups[row] * WIDTH, words[row]);
        }
    }

    private void fold(int offset, long word) {
        long before = state[offset + VALUE] ^ identity;
        long after;
        if (operation == Operation.MIN) {
            after = Math.min(before, word);
        } else if (operation == Operation.MAX) {
            after = Math.max(before, word);
        } else if (operation == Operation.AND) {
            after = before & word;
        } else {
            after = operation == Operation.OR ? before | word : before ^ word;
        }
        state[offset + SEEN] = 1;
        state[offset + VALUE] = after ^ identity;
    }

    @Override
    void merge(int offset, long[] source, int sourceOffset) {
        if (source[sourceOffset + SEEN] != 0) {
            fold(offset, source[sourceOffset + VALUE] ^ identity);
        }
    }

    @Override
    void appendResult(int offset, VectorBuilder results) {
        if (state[offset + SEEN] == 0) {
            results.appendNull();
        } else {
            appendInteger(results, state[offset + VALUE] ^ identity);
        }
    }

    @Override
    public Vector result(int from, int count) {
        LongVector words = (LongVector) super.result(from, count);
        return Words.toVector(type, words.values(), words.validity());
    }
}
