package io.lakehouse.execution.spill;

import io.lakehouse.execution.memory.FlatSizes;
import io.lakehouse.execution.rows.Batches;
import io.lakehouse.execution.rows.RowHashes;
import io.lakehouse.storage.vector.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Spreads rows over partitions by the hash of some columns, so that rows with equal keys meet. Not thread-safe.
 *
 * <p>A partition that is still too large is split again at the next level, which uses other bits of the hash.
 */
public final class PartitionWriter {
    private static final int PARTITION_BITS = 5;
    public static final int PARTITION_COUNT = 1 << PARTITION_BITS;
    /** The number of levels. Keys that are still together after them all are unlikely to differ. */
    public static final int LEVELS = 6;

    /** Rows wait until each partition would get a page that is worth its overhead. */
    private static final int PENDING_ROWS = PARTITION_COUNT * 1024;

    private static final int PENDING_PAGES = 4;

    private final PageStore store;
    private final List<Integer> keyColumns;
    private final int shift;
    private final List<List<Page>> partitions = new ArrayList<>();
    private final List<Batch> pending = new ArrayList<>();
    private int pendingRows;
    private long pendingBytes;

    public PartitionWriter(PageStore store, List<Integer> keyColumns, int level) {
        this.store = store;
        this.keyColumns = keyColumns;
        this.shift = Long.SIZE - PARTITION_BITS * (level + 1);
        for (int i = 0; i < PARTITION_COUNT; i++) {
            partitions.add(new ArrayList<>());
        }
    }

    public void add(Batch batch) {
        FlatSizes.split(batch, FlatSizes.BATCH_BYTES, this::addPiece);
    }

    private void addPiece(Batch batch) {
        Batch flat = batch.flatten();
        pending.add(flat);
        pendingRows += batch.size();
        pendingBytes += FlatSizes.of(flat);
        if (pendingRows >= PENDING_ROWS || pendingBytes >= PENDING_PAGES * store.pageBytes()) {
            flush();
        }
    }

    /** Moves the rows that are waiting into pages. */
    public void flush() {
        if (pending.isEmpty()) {
            return;
        }
        Batch rows = Batches.concatenate(pending);
        pending.clear();
        pendingRows = 0;
        pendingBytes = 0;

        long[] hashes = RowHashes.of(rows.project(keyColumns));
        int[] counts = new int[PARTITION_COUNT];
        for (long hash : hashes) {
            counts[partitionOf(hash)]++;
        }
        int[][] members = new int[PARTITION_COUNT][];
        Arrays.setAll(members, partition -> new int[counts[partition]]);
        Arrays.fill(counts, 0);
        for (int row = 0; row < hashes.length; row++) {
            int partition = partitionOf(hashes[row]);
            members[partition][counts[partition]++] = row;
        }
        for (int partition = 0; partition < PARTITION_COUNT; partition++) {
            PageWriter writer = new PageWriter(store);
            writer.add(rows.gather(members[partition], counts[partition]));
            partitions.get(partition).addAll(writer.finish());
        }
    }

    private int partitionOf(long hash) {
        return (int) (hash >>> shift) & (PARTITION_COUNT - 1);
    }

    /** For each partition, the pages of all the writers. */
    public static List<List<Page>> finish(List<PartitionWriter> writers) {
        writers.forEach(PartitionWriter::flush);
        return IntStream.range(0, PARTITION_COUNT)
                .mapToObj(partition -> writers.stream()
                        .flatMap(writer -> writer.partitions.get(partition).stream())
                        .toList())
                .toList();
    }
}
