package io.lakehouse.storage.parquet.write;

import io.lakehouse.storage.parquet.schema.Levels;
import io.lakehouse.storage.vector.ListVector;
import io.lakehouse.storage.vector.Rows;
import io.lakehouse.storage.vector.Vector;
import java.util.Arrays;

/**
 * The entries that a batch has at some depth of a nested column. Going down into a field gives that field's entries.
 *
 * @param rows for each entry its row in the field's vector, or -1 if a null or an empty list above has ended it
 */
record Entries(int count, int[] rows, byte[] repetitions, byte[] definitions) {
    private static final int ENDED = -1;

    static Entries ofRows(int rowCount) {
        return new Entries(rowCount, Rows.range(0, rowCount), new byte[rowCount], new byte[rowCount]);
    }

    boolean isLive(int entry) {
        return rows[entry] != ENDED;
    }

    boolean hasNullIn(Vector vector) {
        for (int i = 0; i < count && vector.validity() != null; i++) {
            if (isLive(i) && vector.isNull(rows[i])) {
                return true;
            }
        }
        return false;
    }

    /** Ends the entries at which an optional field is null, and raises the definition level of the rest. */
    Entries intoOptional(Vector vector) {
        int[] newRows = Arrays.copyOf(rows, count);
        byte[] newDefinitions = Arrays.copyOf(definitions, count);
        for (int i = 0; i < count; i++) {
            if (isLive(i) && !vector.isNull(rows[i])) {
                newDefinitions[i]++;
            } else {
                newRows[i] = ENDED;
            }
        }
        return new Entries(count, newRows, repetitions, newDefinitions);
    }

    /** Gives each element of a list an entry, and ends the entries of empty lists. */
    Entries intoElements(ListVector lists, Levels element) {
        int newCount = 0;
        for (int i = 0; i < count; i++) {
            newCount = Math.addExact(newCount, isLive(i) ? Math.max(1, lists.length(rows[i])) : 1);
        }
        Entries result = new Entries(newCount, new int[newCount], new byte[newCount], new byte[newCount]);
        int next = 0;
        for (int i = 0; i < count; i++) {
            int length = isLive(i) ? lists.length(rows[i]) : 0;
            if (length == 0) {
                result.put(next++, ENDED, repetitions[i], definitions[i]);
            }
            for (int j = 0; j < length; j++) {
                result.put(
                        next++,
                        lists.offsets()[rows[i]] + j,
                        j == 0 ? repetitions[i] : element.repetition(),
                        element.slot());
            }
        }
        return result;
    }

    private void put(int entry, int row, int repetition, int definition) {
        rows[entry] = row;
        repetitions[entry] = (byte) repetition;
        definitions[entry] = (byte) definition;
    }
}
