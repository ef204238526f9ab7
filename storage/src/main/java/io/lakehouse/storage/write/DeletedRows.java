package io.lakehouse.storage.write;

import static java.util.Objects.requireNonNull;

import io.lakehouse.storage.bitmap.PositionSet;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Rows;
import io.lakehouse.storage.vector.Vector;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** Collects the positions that one statement deletes, by file. Thread-safe. */
final class DeletedRows {
    private final String table;
    private final Map<String, PositionSet> byFile = new ConcurrentHashMap<>();

    DeletedRows(String table) {
        this.table = table;
    }

    /** Takes a batch that starts with {@code _file} and {@code _pos}. */
    void add(Batch handles) {
        Vector files = handles.column(0);
        LongVector positions = (LongVector) handles.column(1).flatten();
        if (files.nullCount() > 0 || positions.nullCount() > 0) {
            throw new IllegalArgumentException("A row handle is null");
        }
        if (files instanceof ConstantVector constant) {
            addRun(((BytesVector) constant.single()).string(0), positions, Rows.range(0, handles.size()));
            return;
        }
        for (PartitionSlice slice : PartitionSlice.split(Batch.of(files))) {
            addRun((String) requireNonNull(slice.partition().get(0)), positions, slice.rows());
        }
    }

    private void addRun(String location, LongVector positions, int[] rows) {
        if (rows.length == 0) {
            return;
        }
        PositionSet deleted = byFile.computeIfAbsent(location, unused -> new PositionSet());
        synchronized (deleted) {
            for (int row : rows) {
                if (!deleted.add(positions.values()[row])) {
                    throw new LakehouseException(
                            ErrorCode.CARDINALITY_VIOLATION,
                            "A row of " + table + " was matched by more than one source row");
                }
            }
        }
    }

    PositionSet in(String location) {
        return byFile.getOrDefault(location, new PositionSet());
    }

    /** Sorted by location. Call it once nothing more is being added. */
    Map<String, PositionSet> byFile() {
        return new TreeMap<>(byFile);
    }
}
