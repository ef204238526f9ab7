package io.lakehouse.storage.hudi.merge;

import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.hudi.log.DeleteBlock;
import io.lakehouse.storage.hudi.log.LogBlock;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.key.KeyTable;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.BytesVector;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/**
 * The winning log record of some keys. Only keys and ordering values are held. Entries number the records of those
 * keys, deletes among them, in the order of the logs.
 */
final class LogIndex {
    static final int NONE = -1;

    private final MergeColumns columns;
    private final KeyChoice choice;
    private final KeyTable keys = new KeyTable();
    private final BitSet deletes = new BitSet();

    /** The deletes that win whatever the ordering values. */
    private final BitSet unordered = new BitSet();

    private final BitSet partial = new BitSet();
    private final BytesVector.Builder orderingsSoFar = new BytesVector.Builder(DataType.VARBINARY, 0);
    private BytesVector orderings = orderingsSoFar.build();

    /** The number of each block's first record, and last the number of records. */
    private int[] blockStarts = new int[0];

    /** By key number. */
    private int[] winners = new int[0];

    /** For a partial record, the one that supplies the columns which it lacks. */
    private int[] beneath = new int[0];

    /** Each entry's number among all the records of the logs. */
    private int[] recordNumbers = new int[0];

    private int entryCount;
    private int recordCount;

    /** Tells which keys to index. */
    interface KeyChoice {
        boolean includes(BytesVector keys, int row);
    }

    LogIndex(MergeColumns columns, KeyChoice choice) {
        this.columns = columns;
        this.choice = choice;
    }

    /** Reads the blocks, and gives up with false as soon as {@code fits} refuses the bytes that the index holds. */
    boolean load(ObjectStore store, List<LogBlock> blocks, LongPredicate fits) {
        blockStarts = new int[blocks.size() + 1];
        for (int i = 0; i < blocks.size(); i++) {
            LogBlock block = blocks.get(i);
            boolean loaded = Damage.locating(
                    block.location(),
                    () -> block.type() == LogBlock.Type.DELETE
                            ? addDeletes(DeleteBlock.read(store, block), fits)
                            : addRecords(store, block, fits));
            if (!loaded) {
                return false;
            }
            blockStarts[i + 1] = recordCount;
        }
        return true;
    }

    private boolean addDeletes(DeleteBlock block, LongPredicate fits) {
        int[] rows = chosenRows(block.keys());
        for (int i = 0; i < rows.length; i++) {
            deletes.set(entryCount + i);
            unordered.set(entryCount + i, block.orderings().get(rows[i]).isEmpty());
        }
        add(block.keys(), rows, columns.orderings(block).gather(rows, rows.length));
        return fits.test(retainedBytes());
    }

    private boolean addRecords(ObjectStore store, LogBlock block, LongPredicate fits) {
        columns.check(block);
        try (BatchReader records = block.read(store, columns.fields(), columns.storedNames())) {
            for (Batch batch = records.next(); batch != null; batch = records.next()) {
                BytesVector batchKeys = columns.keys(batch);
                int[] rows = chosenRows(batchKeys);
                Batch chosen = rows.length == batch.size() ? batch : batch.gather(rows, rows.length);
                columns.deleteFlags(chosen).stream().forEach(row -> deletes.set(entryCount + row));
                partial.set(entryCount, entryCount + rows.length, block.isPartial());
                add(batchKeys, rows, columns.orderings(chosen));
                if (!fits.test(retainedBytes())) {
                    return false;
                }
            }
        }
        return true;
    }

    private int[] chosenRows(BytesVector source) {
        int[] rows = new int[source.size()];
        int count = 0;
        for (int row = 0; row < rows.length; row++) {
            if (choice.includes(source, row)) {
                rows[count++] = row;
            }
        }
        return Arrays.copyOf(rows, count);
    }

    private void add(BytesVector source, int[] rows, BytesVector rowOrderings) {
        if (winners.length < entryCount + rows.length) {
            winners = Arrays.copyOf(winners, Math.max(2 * winners.length, entryCount + rows.length));
            beneath = Arrays.copyOf(beneath, winners.length);
            recordNumbers = Arrays.copyOf(recordNumbers, winners.length);
        }
        orderingsSoFar.appendAll(rowOrderings);
        orderings = orderingsSoFar.build();
        for (int row : rows) {
            int entry = entryCount++;
            int known = keys.size();
            int key = keys.add(source, row);
            recordNumbers[entry] = recordCount + row;
            beneath[entry] = NONE;
            winners[key] = key == known ? entry : choose(winners[key], entry, orderings);
        }
        recordCount = Math.addExact(recordCount, source.size());
    }

    /** With a base position for each key, which every user of the index keeps. */
    private long retainedBytes() {
        return keys.retainedBytes()
                + orderings.retainedBytes()
                + 3L * winners.length * Integer.BYTES
                + (long) keys.size() * Long.BYTES;
    }

    /** The larger ordering value wins, and the later record on a tie. */
    private int choose(int earlier, int later, BytesVector values) {
        if (unordered.get(earlier) && deletes.get(later)) {
            return earlier;
        }
        if (unordered.get(earlier) || unordered.get(later) || KeyEncoder.compare(values, later, values, earlier) >= 0) {
            beneath[later] = earlier;
            return later;
        }
        int last = earlier;
        while (partial.get(last) && beneath[last] != NONE) {
            last = beneath[last];
        }
        if (partial.get(last) && !deletes.get(later)) {
            beneath[last] = later;
        }
        return earlier;
    }

    KeyTable keys() {
        return keys;
    }

    /** An entry. */
    int winner(int key) {
        return winners[key];
    }

    int recordNumber(int entry) {
        return recordNumbers[entry];
    }

    boolean isDelete(int entry) {
        return deletes.get(entry);
    }

    boolean isPartial(int entry) {
        return partial.get(entry);
    }

    /** By entry. */
    BytesVector orderings() {
        return orderings;
    }

    /** Whether a log record takes the place of a base row with the given ordering value. */
    boolean beats(int entry, BytesVector baseOrderings, int row) {
        return unordered.get(entry) || KeyEncoder.compare(orderings, entry, baseOrderings, row) >= 0;
    }

    /**
     * The numbers of a partial record and of those that fill its gaps, in the order in which a column is looked for.
     */
    int[] layers(int entry) {
        IntStream.Builder layers = IntStream.builder();
        for (int next = entry; next != NONE && !deletes.get(next); next = partial.get(next) ? beneath[next] : NONE) {
            layers.add(recordNumbers[next]);
        }
        return layers.build().toArray();
    }

    int[] blockStarts() {
        return blockStarts;
    }
}
