package io.lakehouse.execution.group;

import io.lakehouse.storage.key.Words;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.DictionaryVector;
import io.lakehouse.storage.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * The distinct keys of a batch whose columns each have only a few possible values: dictionaries, constants and narrow
 * ranges of integers. An array indexed by the combined codes finds them, so that only one row of each has to be hashed.
 */
final class Combinations {
    private static final int MIN_ROWS = 64;

    /** For each row, its combination. */
    private final int[] combinations;
    /** For each combination, its first row plus one. */
    private final int[] firstRows;

    private final int[] examples;
    private int exampleCount;

    private Combinations(int[] combinations, int possible) {
        this.combinations = combinations;
        firstRows = new int[possible];
        examples = new int[possible];
        for (int row = 0; row < combinations.length; row++) {
            if (firstRows[combinations[row]] == 0) {
                firstRows[combinations[row]] = row + 1;
                examples[exampleCount++] = row;
            }
        }
    }

    /** Null if there could be more combinations than rows, or nothing is to be gained. */
    static @Nullable Combinations find(Batch keys) {
        int size = keys.size();
        if (size < MIN_ROWS || !keys.columns().stream().allMatch(Combinations::mayBeNarrow) || isOneFlatColumn(keys)) {
            return null;
        }
        int[] combinations = new int[size];
        int possible = 1;
        for (Vector column : keys.columns()) {
            possible = addColumn(column, combinations, possible);
            if (possible == 0) {
                return null;
            }
        }
        return new Combinations(combinations, possible);
    }

    private static boolean mayBeNarrow(Vector column) {
        return column instanceof DictionaryVector || column instanceof ConstantVector || Words.fits(column.type());
    }

    private static boolean isOneFlatColumn(Batch keys) {
        return keys.columns().size() == 1
                && !(keys.column(0) instanceof DictionaryVector || keys.column(0) instanceof ConstantVector);
    }

    /** Adds a column as the next digit, and returns the new number of combinations, or 0 if that is too many. */
    private static int addColumn(Vector column, int[] combinations, int possible) {
        if (column instanceof ConstantVector) {
            return possible;
        }
        int room = combinations.length / possible - 1;
        int values = column instanceof DictionaryVector encoded
                ? addCodes(encoded, combinations, possible, room)
                : addRange(Words.of(column), combinations, possible, room);
        if (values == 0 || column.validity() == null) {
            return possible * values;
        }
        for (int row = 0; row < combinations.length; row++) {
            if (column.isNull(row)) {
                combinations[row] = combinations[row] % possible + values * possible;
            }
        }
        return possible * (values + 1);
    }

    private static int addCodes(DictionaryVector column, int[] combinations, int weight, int room) {
        if (column.dictionary().size() > room) {
            return 0;
        }
        int[] codes = column.codes();
        for (int row = 0; row < combinations.length; row++) {
            combinations[row] += codes[row] * weight;
        }
        return column.dictionary().size();
    }

    private static int addRange(long[] words, int[] combinations, int weight, int room) {
        long min = words[0];
        long max = words[0];
        for (int row = 0; row < combinations.length; row++) {
            min = Math.min(min, words[row]);
            max = Math.max(max, words[row]);
        }
        if (Long.compareUnsigned(max - min, room) >= 0) {
            return 0;
        }
        for (int row = 0; row < combinations.length; row++) {
            combinations[row] += (int) (words[row] - min) * weight;
        }
        return (int) (max - min) + 1;
    }

    /** The first row of each combination that occurs. */
    Batch examples(Batch keys) {
        return keys.gather(examples, exampleCount);
    }

    /** Gives each row the group of its example. Called once. */
    int[] spread(int[] exampleGroups) {
        int[] groupOfCombination = firstRows;
        for (int i = 0; i < exampleCount; i++) {
            groupOfCombination[combinations[examples[i]]] = exampleGroups[i];
        }
        for (int row = 0; row < combinations.length; row++) {
            combinations[row] = groupOfCombination[combinations[row]];
        }
        return combinations;
    }
}
