package io.lakehouse.execution.group;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Numbers distinct keys from 0, in the order of their first appearance. Null equals null, NaN equals NaN, and the two
 * zeros are equal. Not thread-safe, except that many threads may read keys.
 *
 * <p>Every key column is first reduced to a word for each row: a number is its own word, and other values are interned.
 * So only tables of words are needed.
 */
public final class GroupTable {
    private final List<KeyColumn> columns;
    private final WordTable table;

    /** A table for keys of these types. With no columns, all rows are in one group. */
    public GroupTable(List<DataType> types) {
        columns = types.stream().map(KeyColumn::of).toList();
        table = types.size() == 1 ? new SingleWordTable() : new MultiWordTable(types.size());
    }

    public int size() {
        return table.size();
    }

    /** The group of each row, adding groups for new keys. */
    public int[] assign(Batch keys) {
        Combinations combinations = Combinations.find(keys);
        return combinations == null ? lookUp(keys) : combinations.spread(lookUp(combinations.examples(keys)));
    }

    private int[] lookUp(Batch keys) {
        long[][] words = new long[columns.size()][];
        Arrays.setAll(words, column -> columns.get(column).encode(keys.column(column)));
        int[] groups = new int[keys.size()];
        table.assign(words, keys, groups);
        return groups;
    }

    /** The keys of a range of groups. */
    public Batch keys(int from, int count) {
        List<Vector> vectors = new ArrayList<>();
        for (int column = 0; column < columns.size(); column++) {
            long[] words = new long[count];
            long[] validity = table.read(column, from, words);
            vectors.add(columns.get(column).decode(words, validity));
        }
        return new Batch(vectors, count);
    }

    public long retainedBytes() {
        long bytes = table.retainedBytes();
        for (KeyColumn column : columns) {
            bytes += column.retainedBytes();
        }
        return bytes;
    }
}
