package io.lakehouse.execution.function.comparison;

import io.lakehouse.execution.function.kernel.Invocation;
import io.lakehouse.execution.function.kernel.Kernel;
import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.Vector;
import org.jspecify.annotations.Nullable;

/** The six comparisons, on two arguments of one type. */
enum Comparison implements Kernel {
    EQUAL,
    NOT_EQUAL,
    LESS,
    LESS_OR_EQUAL,
    GREATER,
    GREATER_OR_EQUAL;

    @Override
    public Vector apply(Invocation call) {
        if (NestedComparison.isNeededFor(call.type(0))) {
            return Kernels.perRow(row -> compareNested(row.type(0), row.value(0), row.value(1)))
                    .apply(call);
        }
        return call.booleanResult(bits(call));
    }

    /** The outcome for each row of flat types, null rows included. */
    long[] bits(Invocation call) {
        return switch (this) {
            case EQUAL -> equal(call);
            case NOT_EQUAL -> invert(equal(call));
            case LESS -> less(call, 0, 1);
            case LESS_OR_EQUAL -> invert(less(call, 1, 0));
            case GREATER -> less(call, 1, 0);
            case GREATER_OR_EQUAL -> invert(less(call, 0, 1));
        };
    }

    boolean needsOrder() {
        return this != EQUAL && this != NOT_EQUAL;
    }

    private @Nullable Boolean compareNested(DataType type, Object left, Object right) {
        if (!needsOrder()) {
            Boolean equal = NestedComparison.equal(type, left, right);
            return equal == null ? null : equal == (this == EQUAL);
        }
        Integer order = NestedComparison.order(left, right);
        if (order == null) {
            return null;
        }
        if (order == 0) {
            return this == LESS_OR_EQUAL || this == GREATER_OR_EQUAL;
        }
        return (order < 0) == (this == LESS || this == LESS_OR_EQUAL);
    }

    private static long[] equal(Invocation call) {
        int constant = call.isConstant(0) ? 0 : 1;
        if (call.isConstant(constant)) {
            if (call.values(constant) instanceof IntVector single) {
                return ComparisonLoops.between(
                        call.ints(1 - constant), single.values()[0], single.values()[0], call.size());
            }
            if (call.values(constant) instanceof BytesVector single) {
                return ComparisonLoops.equal(call.bytes(1 - constant), single, 0, call.size());
            }
        }
        return ComparisonLoops.equal(call.flat(0), call.flat(1), call.size());
    }

    private static long[] less(Invocation call, int lower, int higher) {
        if (call.isConstant(higher) && call.values(higher) instanceof IntVector single) {
            return ComparisonLoops.between(call.ints(lower), Integer.MIN_VALUE, single.values()[0] - 1L, call.size());
        }
        if (call.isConstant(lower) && call.values(lower) instanceof IntVector single) {
            return ComparisonLoops.between(call.ints(higher), single.values()[0] + 1L, Integer.MAX_VALUE, call.size());
        }
        return ComparisonLoops.less(call.flat(lower), call.flat(higher), call.size());
    }

    private static long[] invert(long[] bits) {
        for (int word = 0; word < bits.length; word++) {
            bits[word] = ~bits[word];
        }
        return bits;
    }
}
