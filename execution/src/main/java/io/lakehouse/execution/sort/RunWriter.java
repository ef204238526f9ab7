package io.lakehouse.execution.sort;

import io.lakehouse.execution.memory.FlatSizes;
import io.lakehouse.execution.memory.Reservation;
import io.lakehouse.execution.pipeline.QueryContext;
import io.lakehouse.execution.pipeline.Sink;
import io.lakehouse.execution.rows.Batches;
import io.lakehouse.execution.rows.SortKey;
import io.lakehouse.execution.spill.Page;
import io.lakehouse.execution.spill.PageWriter;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.key.KeySorter;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.LongVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Collects one lane's rows and writes them as sorted runs. A run's last column is the encoded key, which ends with the
 * row's place in the input, so that no two keys are equal and ties keep their order however the work was shared.
 *
 * <p>With a limit, each sort keeps only that many rows, and later rows that cannot beat the last of them are dropped.
 */
final class RunWriter implements Sink, AutoCloseable {
    /** Small enough to sort within the processor's caches and between two checks for cancellation. */
    private static final int MAX_RUN_ROWS = 1 << 18;

    private static final long MAX_RUN_BYTES = 32 << 20;
    /** Sorting copies the rows once, and needs two prefixes and two row numbers for each. */
    private static final int SORT_BYTES_PER_ROW = 2 * (Long.BYTES + Integer.BYTES);

    private final QueryContext context;
    private final List<SortKey> keys;
    private final long limit;
    private final Reservation reservation;
    private final List<Batch> pending = new ArrayList<>();
    private final List<List<Page>> runs = new ArrayList<>();
    private int pendingRows;
    private long pendingBytes;
    private long currentMorsel = -1;
    private long rowsInMorsel;
    private volatile @Nullable Cutoff cutoff;

    RunWriter(QueryContext context, List<SortKey> keys, long limit) {
        this.context = context;
        this.keys = keys;
        this.limit = limit;
        this.reservation = context.memory().newReservation("a sort");
    }

    @Override
    public void add(Batch batch, long morsel) {
        Cutoff worst = cutoff;
        FlatSizes.split(
                worst == null ? batch : worst.dropByFirstKey(batch),
                FlatSizes.BATCH_BYTES,
                piece -> addPiece(piece, morsel));
    }

    private void addPiece(Batch batch, long morsel) {
        Cutoff worst = cutoff;
        Batch rows = withKeys(batch, morsel);
        hold(worst == null ? rows : worst.dropByWholeKey(rows));
        if (pendingRows / 2 >= limit) {
            Batch all = takePending();
            int[] order = sort(all);
            hold(all.gather(order, order.length));
        }
        if (context.pages().forcesSpilling()
                || pendingRows >= MAX_RUN_ROWS
                || pendingBytes >= MAX_RUN_BYTES
                || !reservation.tryResize(2 * pendingBytes + (long) pendingRows * SORT_BYTES_PER_ROW)) {
            flush();
        }
    }

    private Batch withKeys(Batch batch, long morsel) {
        if (morsel != currentMorsel) {
            currentMorsel = morsel;
            rowsInMorsel = 0;
        }
        long[] places = new long[batch.size()];
        for (int row = 0; row < places.length; row++) {
            places[row] = (morsel << Integer.SIZE) + rowsInMorsel++;
        }
        Batch flat = batch.flatten();
        List<SortKey> allKeys = new ArrayList<>(keys);
        allKeys.add(SortKey.ascending(flat.columns().size()));
        Batch placed = Batches.append(flat, List.of(new LongVector(DataType.BIGINT, places.length, places, null)));
        return Batches.append(flat, List.of(SortKey.encode(placed, allKeys)));
    }

    private void hold(Batch rows) {
        if (rows.size() > 0) {
            pending.add(rows);
            pendingRows += rows.size();
            pendingBytes += rows.retainedBytes();
        }
    }

    private Batch takePending() {
        Batch all = Batches.concatenate(pending);
        pending.clear();
        pendingRows = 0;
        pendingBytes = 0;
        return all;
    }

    /** The numbers of the rows that are within the limit, in order. */
    private int[] sort(Batch rows) {
        int[] order = KeySorter.sort(keysOf(rows), context::checkCancelled);
        if (order.length <= limit) {
            return order;
        }
        cutoff = new Cutoff(rows.slice(order[(int) limit], 1), keys);
        return Arrays.copyOf(order, (int) limit);
    }

    /** Writes the rows that are waiting as a run. */
    void flush() {
        if (pendingRows > 0) {
            Batch all = takePending();
            int[] order = sort(all);
            PageWriter writer = new PageWriter(context.pages());
            for (int from = 0; from < order.length; from += Batch.TARGET_SIZE) {
                int to = Math.min(order.length, from + Batch.TARGET_SIZE);
                context.checkCancelled();
                writer.add(all.gather(Arrays.copyOfRange(order, from, to), to - from));
            }
            runs.add(writer.finish());
        }
        reservation.close();
    }

    /** A condition on the first key that every row within the limit meets. May be called by any thread. */
    Filter bound(Field column) {
        Cutoff worst = cutoff;
        return worst == null ? Filter.TRUE : worst.toFilter(column);
    }

    /** The runs that were written; none is empty. */
    List<List<Page>> runs() {
        return runs.stream().filter(run -> !run.isEmpty()).toList();
    }

    static BytesVector keysOf(Batch rows) {
        return (BytesVector) rows.column(rows.columns().size() - 1);
    }

    @Override
    public void close() {
        pending.clear();
        reservation.close();
    }
}
