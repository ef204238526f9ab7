package io.lakehouse.execution.evaluation;

import static java.util.Objects.requireNonNull;

import io.lakehouse.storage.vector.Bits;
import io.lakehouse.storage.vector.BooleanVector;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.Vector;

/** Reads BOOLEAN vectors as bitmaps, which callers must not change. */
final class Truth {
    private Truth() {}

    /** The rows that are TRUE. */
    static long[] trueBits(Vector condition) {
        return onlyValid(valueBits(condition), condition);
    }

    /** The rows that are FALSE. */
    static long[] falseBits(Vector condition) {
        return onlyValid(inverse(valueBits(condition), condition.size()), condition);
    }

    static long[] inverse(long[] bits, int size) {
        long[] result = Bits.allClear(size);
        for (int word = 0; word < result.length; word++) {
            result[word] = ~bits[word];
        }
        return result;
    }

    private static long[] valueBits(Vector condition) {
        if (condition instanceof ConstantVector constant) {
            return ((BooleanVector) constant.single()).get(0)
                    ? Bits.allSet(condition.size())
                    : Bits.allClear(condition.size());
        }
        return ((BooleanVector) condition.flatten()).bits();
    }

    private static long[] onlyValid(long[] bits, Vector condition) {
        return requireNonNull(Bits.and(bits, condition.validity(), condition.size()));
    }
}
