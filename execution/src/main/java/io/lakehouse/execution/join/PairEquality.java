package io.lakehouse.execution.join;

import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.key.Words;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.Vector;

/** Compares the values of pairs of rows, and moves the pairs that pass to the front of their two arrays. */
final class PairEquality {
    private PairEquality() {}

    /** Keeps the pairs that are equal or both null, and returns their number. */
    static int keepNotDistinct(Vector left, int[] leftRows, Vector right, int[] rightRows, int count) {
        return keep(left, leftRows, right, rightRows, count, false);
    }

    /** Keeps the pairs that are equal or have a null, and returns their number. */
    static int keepPossiblyEqual(Vector left, int[] leftRows, Vector right, int[] rightRows, int count) {
        return keep(left, leftRows, right, rightRows, count, true);
    }

    private static int keep(
            Vector left, int[] leftRows, Vector right, int[] rightRows, int count, boolean nullMatchesAll) {
        boolean[] equal = compare(
                left.gather(leftRows, count).flatten(),
                right.gather(rightRows, count).flatten());
        if (left.validity() != null || right.validity() != null) {
            for (int i = 0; i < count; i++) {
                boolean leftNull = left.isNull(leftRows[i]);
                boolean rightNull = right.isNull(rightRows[i]);
                equal[i] = (leftNull || rightNull) ? (nullMatchesAll || leftNull == rightNull) : equal[i];
            }
        }
        int kept = 0;
        for (int i = 0; i < count; i++) {
            leftRows[kept] = leftRows[i];
            rightRows[kept] = rightRows[i];
            kept += equal[i] ? 1 : 0;
        }
        return kept;
    }

    private static boolean[] compare(Vector left, Vector right) {
        boolean[] equal = new boolean[left.size()];
        if (Words.fits(left.type())) {
            long[] leftWords = Words.of(left);
            long[] rightWords = Words.of(right);
            for (int i = 0; i < equal.length; i++) {
                equal[i] = leftWords[i] == rightWords[i];
            }
        } else {
            BytesVector leftBytes = KeyEncoder.SQL.comparable(left);
            BytesVector rightBytes = KeyEncoder.SQL.comparable(right);
            for (int i = 0; i < equal.length; i++) {
                equal[i] = KeyEncoder.compare(leftBytes, i, rightBytes, i) == 0;
            }
        }
        return equal;
    }
}
