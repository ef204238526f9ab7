package io.lakehouse.storage.hudi.write;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.hudi.config.TableShape;
import io.lakehouse.storage.hudi.merge.MergeColumns;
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

    private final TableShape shape;
    private final KeyTable keys = new KeyTable();
    private final BatchBuilder rows;
    private final BytesVector.Builder orderings = new BytesVector.Builder(DataType.VARBINARY, 0);
    /** The keys whose present row is deleted or updated. */
    private final BitSet removed = new BitSet();
    /** The keys whose new row comes from an update, and so may neither displace a row nor be displaced. */
    private final BitSet updated = new BitSet();
    /** By key number. */
    private final int[] newRows;

    private boolean onlyAppends = true;

    /** Takes up to {@code capacity} changes. */
    PartitionChanges(TableShape shape, int capacity) {
        this.shape = shape;
        this.rows = new BatchBuilder(shape.schema().types(), capacity);
        this.newRows = new int[capacity];
        Arrays.fill(newRows, NO_ROW);
    }

    /** Of several inserted rows with one key, the largest ordering value wins, and then the last. */
    void add(Changes changes) {
        int first = rows.size();
        Batch batch = changes.rows();
        rows.appendAll(batch);
        orderings.appendAll(MergeColumns.encode(new Batch(
                shape.ordering().stream()
                        .map(field -> field.valuesIn(batch, shape.schema().fields()))
                        .toList(),
                batch.size())));
        BytesVector values = orderings.build();
        for (int row = 0; row < batch.size(); row++) {
            int key = keys.add(changes.keys(), row);
            Changes.Kind kind = changes.kind(row);
            onlyAppends &= kind == Changes.Kind.APPEND;
            if (kind == Changes.Kind.REMOVE) {
                remove(key);
                continue;
            }
            int rival = newRows[key];
            if (rival != NO_ROW && (kind == Changes.Kind.UPDATE || updated.get(key))) {
                throw collision(key);
            }
            if (kind == Changes.Kind.UPDATE) {
                updated.set(key);
            }
            if (rival == NO_ROW || KeyEncoder.compare(values, first + row, values, rival) >= 0) {
                newRows[key] = first + row;
            }
        }
    }

    private void remove(int key) {
        if (removed.get(key)) {
            throw new LakehouseException(
                    ErrorCode.CARDINALITY_VIOLATION,
                    "The row of " + shape.name() + " with the key '" + keyText(key)
                            + "' is matched by more than one source row");
        }
        removed.set(key);
    }

    /** Whether all the keys were made up for this statement, so that no file holds any. */
    boolean onlyAppends() {
        return onlyAppends;
    }

    LakehouseException collision(int key) {
        return new LakehouseException(
                ErrorCode.CONSTRAINT_VIOLATION,
                "The update would give two rows of " + shape.name() + " the key '" + keyText(key) + "'");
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
