package io.lakehouse.storage.hudi.merge;

import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.error.LakehouseException;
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
import java.util.stream.IntStream;

/**
 * The winning log record of each key. Records, deletes among them, are numbered through all the blocks in order. Only
 * their keys and ordering values are held.
 */
final class LogIndex {
    static final int NONE = -1;

    private final KeyTable keys = new KeyTable();
    private final BitSet deletes = new BitSet();
    /** The deletes that win whatever the ordering values. */
    private final BitSet unordered = new BitSet();

    private final BitSet partial = new BitSet();
    private final BytesVector orderings;
    /** The number of each block's first record, and last the number of records. */
    private final int[] blockStarts;
    /** By key number. */
    private int[] winners = new int[0];
    /** For a partial record, the one that supplies the columns which it lacks. */
    private int[] beneath = new int[0];

    private int recordCount;

    LogIndex(ObjectStore store, MergeColumns columns, List<LogBlock> blocks) {
        BytesVector.Builder allOrderings = new BytesVector.Builder(DataType.VARBINARY, 0);
        blockStarts = new int[blocks.size() + 1];
        for (int i = 0; i < blocks.size(); i++) {
            LogBlock block = blocks.get(i);
            try {
                if (block.type() == LogBlock.Type.DELETE) {
                    addDeletes(DeleteBlock.read(store, block), columns, allOrderings);
                } else {
                    addRecords(store, block, columns, allOrderings);
                }
            } catch (LakehouseException e) {
                throw Damage.locate(e, block.location());
            }
            blockStarts[i + 1] = recordCount;
        }
        orderings = allOrderings.build();
    }

    private void addDeletes(DeleteBlock block, MergeColumns columns, BytesVector.Builder allOrderings) {
        for (int row = 0; row < block.keys().size(); row++) {
            deletes.set(recordCount + row);
            unordered.set(recordCount + row, block.orderings().get(row).isEmpty());
        }
        allOrderings.appendAll(columns.orderings(block));
        add(block.keys(), allOrderings.build());
    }

    private void addRecords(ObjectStore store, LogBlock block, MergeColumns columns, BytesVector.Builder allOrderings) {
        columns.check(block);
        try (BatchReader records = block.read(store, columns.fields())) {
            for (Batch batch = records.next(); batch != null; batch = records.next()) {
                columns.deleteFlags(batch).stream().forEach(row -> deletes.set(recordCount + row));
                partial.set(recordCount, recordCount + batch.size(), block.isPartial());
                allOrderings.appendAll(columns.orderings(batch));
                add(columns.keys(batch), allOrderings.build());
            }
        }
    }

    private void add(BytesVector newKeys, BytesVector orderingsSoFar) {
        if (winners.length < recordCount + newKeys.size()) {
            winners = Arrays.copyOf(winners, Math.max(2 * winners.length, recordCount + newKeys.size()));
            beneath = Arrays.copyOf(beneath, winners.length);
        }
        for (int row = 0; row < newKeys.size(); row++) {
            int record = recordCount++;
            int known = keys.size();
            int key = keys.add(newKeys, row);
            beneath[record] = NONE;
            winners[key] = key == known ? record : choose(winners[key], record, orderingsSoFar);
        }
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

    int keyCount() {
        return keys.size();
    }

    /** The number of a row's key, or a negative one if no log has it. */
    int find(BytesVector source, int row) {
        return keys.find(source, row);
    }

    String keyText(int key) {
        return keys.keys().string(key);
    }

    int winner(int key) {
        return winners[key];
    }

    boolean isDelete(int record) {
        return deletes.get(record);
    }

    boolean isPartial(int record) {
        return partial.get(record);
    }

    /** Whether a log record takes the place of a base row with the given ordering value. */
    boolean beats(int record, BytesVector baseOrderings, int row) {
        return unordered.get(record) || KeyEncoder.compare(orderings, record, baseOrderings, row) >= 0;
    }

    /** A partial record and those that fill its gaps, in the order in which a column is looked for. */
    int[] layers(int record) {
        IntStream.Builder layers = IntStream.builder();
        for (int next = record; next != NONE && !deletes.get(next); next = partial.get(next) ? beneath[next] : NONE) {
            layers.add(next);
        }
        return layers.build().toArray();
    }

    int[] blockStarts() {
        return blockStarts;
    }
}
