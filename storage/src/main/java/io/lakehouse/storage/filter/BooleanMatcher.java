package io.lakehouse.storage.filter;

import io.lakehouse.storage.vector.BooleanVector;
import io.lakehouse.storage.vector.Vector;

/** Any predicate on a BOOLEAN, as its answers for the two values. */
final class BooleanMatcher implements ValueMatcher {
    /** Bit 0 answers for false, bit 1 for true. */
    private final int answers;

    BooleanMatcher(Filter.Predicate predicate) {
        answers = (StatisticsEvaluator.matches(predicate, false) ? 1 : 0)
                | (StatisticsEvaluator.matches(predicate, true) ? 2 : 0);
    }

    @Override
    public int select(Vector flat, int[] rows, int count, int[] selected) {
        long[] bits = ((BooleanVector) flat).bits();
        int passed = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            selected[passed] = row;
            passed += (answers >>> ((int) (bits[row >>> 6] >>> row) & 1)) & 1;
        }
        return passed;
    }
}
