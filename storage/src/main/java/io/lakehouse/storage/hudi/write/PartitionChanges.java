package io.lakehouse.storage.hudi.write;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.hudi.config.TableShape;
import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.key.KeyTable;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchBuilder;
import io.lakehouse.storage.vector.BytesVector;
import java.util.Arrays;
import java.util.BitSet;

/** What one statement does to the keys of one partition. Keys are numbered as they come. Not thread-safe. */
final class PartitionChanges {
    static final int NO_ROW = -1;

    private final String table;
    private final KeyTable keys = new KeyTable();
    private final BatchBuilder rows;
    private final BytesVector.Builder orderings = new BytesVector.Builder(DataType.VARBINARY, 0);
    /** The keys whose present row is deleted or updated. */
    private final BitSet removed = new BitSet();
    /** The keys whose new row comes from an update, and so may neither displace a row nor be displaced. */
    private final BitSet updated = new BitSet();
    /** By key number. */
    private int[] newRows = new int[0];

    PartitionChanges(TableShape shape) {
        this.table = shape.name();
        this.rows = new BatchBuilder(shape.schema().types(), 0);
    }

    void remove(BytesVector removedKeys) {
        for (int row = 0; row < removedKeys.size(); row++) {
            int key = number(removedKeys, row);
            if (removed.get(key)) {
                throw new LakehouseException(
                        ErrorCode.CARDINALITY_VIOLATION,
                        "The statement changes the row of " + table + " with the key '" + keyText(key)
                                + "' more than once");
            }
            removed.set(key);
        }
    }

    /** Of several rows with one key, the largest ordering value wins, and then the last. */
    void add(Batch batch, BytesVector batchKeys, BytesVector batchOrderings, Origin origin) {
        int first = rows.size();
        rows.appendAll(batch);
        orderings.appendAll(batchOrderings);
        BytesVector values = orderings.build();
        for (int row = 0; row < batch.size(); row++) {
            int key = number(batchKeys, row);
            int rival = newRows[key];
            if (rival != NO_ROW && (origin == Origin.UPDATE || updated.get(key))) {
                throw collision(key);
            }
            updated.set(key, origin == Origin.UPDATE);
            if (rival == NO_ROW || KeyEncoder.compare(values, first + row, values, rival) >= 0) {
                newRows[key] = first + row;
            }
        }
    }

    /** Where a new row comes from. */
    enum Origin {
        INSERT,
        UPDATE
    }

    private int number(BytesVector source, int row) {
        int key = keys.add(source, row);
        if (key == newRows.length) {
            newRows = Arrays.copyOf(newRows, 2 * key + 1);
            Arrays.fill(newRows, key, newRows.length, NO_ROW);
        }
        return key;
    }

    LakehouseException collision(int key) {
        return new LakehouseException(
                ErrorCode.CONSTRAINT_VIOLATION,
                "The update would give two rows of " + table + " the key '" + keyText(key) + "'");
    }

    KeyTable keys() {
        return keys;
    }

    String keyText(int key) {
        return keys.keys().string(key);
    }

    boolean isRemoved(int key) {
        return removed.get(key);
    }

    boolean isUpdated(int key) {
        return updated.get(key);
    }

    /** An index into {@link #rows} and {@link #orderings}, or {@link #NO_ROW}. */
    int newRow(int key) {
        return newRows[key];
    }

    Batch rows() {
        return rows.build();
    }

    BytesVector orderings() {
        return orderings.build();
    }

    long retainedBytes() {
        return keys.retainedBytes()
                + rows.retainedBytes()
                + orderings.retainedBytes()
                + (long) newRows.length * Integer.BYTES;
    }
}
