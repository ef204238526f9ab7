package io.lakehouse.storage.sort;

import io.lakehouse.storage.key.KeySorter;
import io.lakehouse.storage.memory.Reservation;
import io.lakehouse.storage.spill.BatchCodec;
import io.lakehouse.storage.spill.SpillFile;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchBuilder;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.work.WorkContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts batches by their last column, a byte string that is never null. Rows that one thread adds keep their order
 * where keys tie. What does not fit in memory is spilled in sorted runs, which are merged at the end.
 */
public final class ExternalSorter implements AutoCloseable {
    /** Runs this small are held even when the budget is spent, since smaller ones would never finish. */
    private static final long MIN_RUN_BYTES = 256L << 10;

    private static final long MAX_RUN_BYTES = 64L << 20;
    private static final long BLOCK_BYTES = 64L << 10;
    private static final int MAX_MERGED_RUNS = 64;
    private static final int ORDER_BYTES_PER_ROW = 2 * (Integer.BYTES + Long.BYTES);

    private final WorkContext context;
    private final Reservation reservation;
    private final List<Run> runs = new ArrayList<>();
    private List<DataType> types = List.of();
    private @Nullable BatchBuilder buffer;
    private @Nullable SpillFile file;

    private record Chunk(SpillFile.Block block, int rowCount) {}

    private record Run(List<Chunk> chunks) {}

    public ExternalSorter(WorkContext context) {
        this.context = context;
        this.reservation = new Reservation(context.memory());
    }

    /** Thread-safe. */
    public synchronized void add(Batch batch) {
        if (buffer == null) {
            types = batch.columns().stream().map(Vector::type).toList();
            buffer = new BatchBuilder(types, batch.size());
        }
        buffer.appendAll(batch);
        long bytes = buffer.retainedBytes() + (long) ORDER_BYTES_PER_ROW * buffer.size();
        if (bytes > MAX_RUN_BYTES || (!reservation.tryResize(bytes) && bytes > MIN_RUN_BYTES)) {
            runs.add(spill(takeSorted(BLOCK_BYTES)));
            reservation.close();
        }
    }

    /** Every row added, in order. The reader is valid until the sorter is closed. */
    public synchronized BatchReader finish() {
        if (runs.isEmpty()) {
            return takeSorted(MAX_RUN_BYTES);
        }
        runs.add(spill(takeSorted(BLOCK_BYTES)));
        reservation.close();
        List<Run> remaining = runs;
        while (remaining.size() > MAX_MERGED_RUNS) {
            List<Run> merged = new ArrayList<>();
            for (int from = 0; from < remaining.size(); from += MAX_MERGED_RUNS) {
                int to = Math.min(remaining.size(), from + MAX_MERGED_RUNS);
                merged.add(spill(merge(remaining.subList(from, to), BLOCK_BYTES)));
            }
            remaining = merged;
        }
        return merge(remaining, MAX_MERGED_RUNS * BLOCK_BYTES);
    }

    private BatchReader takeSorted(long batchBytes) {
        if (buffer == null) {
            return BatchReader.of(List.of());
        }
        Batch all = buffer.build();
        buffer = null;
        int[] order = KeySorter.sort(keys(all), context::checkCancelled);
        int step = rowsIn(batchBytes, all.retainedBytes(), all.size());
        return readerOf(IntStream.iterate(0, from -> from < order.length, from -> from + step)
                .mapToObj(from -> Arrays.copyOfRange(order, from, Math.min(order.length, from + step)))
                .map(rows -> all.gather(rows, rows.length))
                .iterator());
    }

    private Run spill(BatchReader sorted) {
        if (file == null) {
            file = new SpillFile(context.spillDirectory());
        }
        List<Chunk> chunks = new ArrayList<>();
        for (Batch batch = sorted.next(); batch != null; batch = sorted.next()) {
            context.checkCancelled();
            byte[] bytes = BatchCodec.encode(batch);
            chunks.add(new Chunk(file.append(bytes, bytes.length), batch.size()));
        }
        return new Run(chunks);
    }

    private BatchReader merge(List<Run> inputs, long batchBytes) {
        List<Chunk> chunks =
                inputs.stream().flatMap(run -> run.chunks().stream()).toList();
        long bytes = chunks.stream().mapToLong(chunk -> chunk.block().length()).sum();
        long rows = chunks.stream().mapToLong(Chunk::rowCount).sum();
        List<BatchReader> readers = inputs.stream()
                .map(run -> readerOf(run.chunks().stream().map(this::read).iterator()))
                .toList();
        return new MergingReader(readers, types, rowsIn(batchBytes, bytes, rows));
    }

    private Batch read(Chunk chunk) {
        return BatchCodec.decode(chunk.block().file().read(chunk.block()), types, chunk.rowCount());
    }

    private static int rowsIn(long batchBytes, long totalBytes, long totalRows) {
        return (int) Math.min(Batch.TARGET_SIZE, 1 + batchBytes * totalRows / (1 + totalBytes));
    }

    static BytesVector keys(Batch batch) {
        return (BytesVector) batch.column(batch.columns().size() - 1);
    }

    private static BatchReader readerOf(Iterator<Batch> batches) {
        return new BatchReader() {
            @Override
            public @Nullable Batch next() {
                return batches.hasNext() ? batches.next() : null;
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public synchronized void close() {
        buffer = null;
        reservation.close();
        if (file != null) {
            file.close();
        }
    }
}
