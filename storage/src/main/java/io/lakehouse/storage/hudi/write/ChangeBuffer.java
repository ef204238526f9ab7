package io.lakehouse.storage.hudi.write;

import static java.util.Objects.requireNonNull;

import io.lakehouse.storage.hudi.config.TableShape;
import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.memory.Reservation;
import io.lakehouse.storage.sort.ExternalSorter;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.Rows;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.work.WorkContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Holds the changes of one statement, and hands them out in pieces that fit the memory budget. All the changes of one
 * key are in one piece, in the order in which they came. What does not fit at once is sorted on disk by partition and
 * key, so that each piece meets few of the table's files and leaves files with narrow ranges of keys.
 */
final class ChangeBuffer implements AutoCloseable {
    /** A piece this small is held even when the budget is spent. */
    private static final long MIN_PIECE_BYTES = 1 << 20;

    /** Keeps every array of a piece well below 2 GB. */
    private static final long MAX_PIECE_BYTES = 1L << 30;

    /** After the table's columns, a sorted batch has these. */
    private static final int KEY = 0;

    private static final int KIND = 1;
    private static final int PARTITION = 2;
    private static final int SORT_KEY = 3;

    private final TableShape shape;
    private final boolean shortKeysFirst;
    private final WorkContext context;
    private final Reservation reservation;
    private final Deque<Changes> held = new ArrayDeque<>();
    private long bytes;
    private @Nullable ExternalSorter sorter;

    ChangeBuffer(TableShape shape, boolean shortKeysFirst, WorkContext context) {
        this.shape = shape;
        this.shortKeysFirst = shortKeysFirst;
        this.context = context;
        this.reservation = new Reservation(context.memory());
    }

    /** Thread-safe. */
    synchronized void add(Changes changes) {
        if (sorter == null && hold(changes)) {
            return;
        }
        if (sorter == null) {
            sorter = new ExternalSorter(context);
            while (!held.isEmpty()) {
                sorter.add(toSortable(held.remove()));
            }
            release();
        } else {
            sorter.add(toSortable(changes));
        }
    }

    /** Returns false if there is no room for more. */
    private boolean hold(Changes changes) {
        held.add(changes);
        bytes += changes.expectedBytes();
        return bytes <= MAX_PIECE_BYTES && (reservation.tryResize(bytes) || bytes <= MIN_PIECE_BYTES);
    }

    private void release() {
        bytes = 0;
        reservation.close();
    }

    private Batch toSortable(Changes changes) {
        BytesVector keys = changes.keys();
        int[] lengths = new int[keys.size()];
        Arrays.setAll(lengths, row -> shortKeysFirst ? keys.length(row) : 0);
        Vector partition = ConstantVector.of(DataType.VARCHAR, changes.partition(), keys.size());
        Batch order = Batch.of(partition, new IntVector(DataType.INTEGER, keys.size(), lengths, null), keys);
        List<Vector> columns = new ArrayList<>(changes.rows().columns());
        columns.addAll(List.of(keys, changes.kinds(), partition, KeyEncoder.EXACT.encode(order)));
        return new Batch(columns, keys.size());
    }

    /** Call it once, after the last {@link #add}. A piece has the changes of each of its partitions. */
    void forEachPiece(Consumer<Map<String, PartitionChanges>> action) {
        if (sorter != null) {
            try (BatchReader sorted = sorter.finish()) {
                readPieces(sorted, action);
            }
        }
        handOut(action);
    }

    private void readPieces(BatchReader sorted, Consumer<Map<String, PartitionChanges>> action) {
        boolean isFull = false;
        byte[] lastKey = new byte[0];
        for (Batch batch = sorted.next(); batch != null; batch = sorted.next()) {
            context.checkCancelled();
            BytesVector sortKeys = (BytesVector) extra(batch, SORT_KEY);
            int from = 0;
            if (isFull) {
                while (from < batch.size() && Arrays.equals(sortKeys.bytes(from), lastKey)) {
                    from++;
                }
                holdSorted(batch, 0, from);
                if (from == batch.size()) {
                    continue;
                }
                handOut(action);
            }
            isFull = !holdSorted(batch, from, batch.size());
            lastKey = sortKeys.bytes(batch.size() - 1);
        }
    }

    /** Returns false if there is no room for more. */
    private boolean holdSorted(Batch batch, int from, int to) {
        BytesVector partitions = (BytesVector) extra(batch, PARTITION);
        boolean hasRoom = true;
        for (int start = from, end = from; start < to; start = end) {
            while (end < to && KeyEncoder.compare(partitions, start, partitions, end) == 0) {
                end++;
            }
            Batch run =
                    batch.gather(Rows.range(start, end - start), end - start).flatten();
            hasRoom = hold(new Changes(
                    partitions.string(start),
                    new Batch(run.columns().subList(0, shape.schema().size()), run.size()),
                    (BytesVector) extra(run, KEY),
                    (IntVector) extra(run, KIND)));
        }
        return hasRoom;
    }

    private Vector extra(Batch sorted, int column) {
        return sorted.column(shape.schema().size() + column).flatten();
    }

    private void handOut(Consumer<Map<String, PartitionChanges>> action) {
        Map<String, Integer> sizes = new HashMap<>();
        held.forEach(changes -> sizes.merge(changes.partition(), changes.keys().size(), Integer::sum));
        Map<String, PartitionChanges> piece = new TreeMap<>();
        sizes.forEach((partition, size) -> piece.put(partition, new PartitionChanges(shape, size)));
        while (!held.isEmpty()) {
            context.checkCancelled();
            Changes changes = held.remove();
            requireNonNull(piece.get(changes.partition())).add(changes);
        }
        // What was reserved for growing is left to the writers of files.
        reservation.tryResize(piece.values().stream()
                .mapToLong(PartitionChanges::retainedBytes)
                .sum());
        action.accept(piece);
        release();
    }

    @Override
    public synchronized void close() {
        held.clear();
        release();
        if (sorter != null) {
            sorter.close();
        }
    }
}
