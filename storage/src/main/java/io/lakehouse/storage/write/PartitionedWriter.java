package io.lakehouse.storage.write;

import io.lakehouse.storage.file.WrittenFile;
import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.memory.Reservation;
import io.lakehouse.storage.sort.ExternalSorter;
import io.lakehouse.storage.sort.RowOrder;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.work.Leftovers;
import io.lakehouse.storage.work.WorkContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Spreads rows over data files: one for each partition, or more as each reaches the target size. Thread-safe.
 *
 * <p>The first partitions to appear get a file at once, which all threads share. Other rows go through an external
 * sort and are written one partition after another at the end: those of further partitions, those that must be sorted,
 * and all the rest once memory is too short to buffer many files. So memory and open files stay bounded without any
 * partition being cut into small files or tiny row groups.
 */
public final class PartitionedWriter implements AutoCloseable {
    private static final int MAX_OPEN_PARTITIONS = 64;
    private static final long MAX_BUFFERED_BYTES = 256L << 20;

    /** So much is buffered even when the budget is spent, since tiny row groups would burden every later read. */
    private static final long MIN_BUFFERED_BYTES = 1L << 20;

    private final FileLayout layout;
    private final List<Field> carried;
    private final RowOrder order;
    private final WorkContext context;
    private final BiConsumer<WrittenFile, List<@Nullable Object>> finished;
    private final Map<List<@Nullable Object>, RollingFile> open = new LinkedHashMap<>();
    private final ExternalSorter deferred;
    private final Reservation reservation;
    private volatile boolean defersAll;

    /**
     * Starts with no files.
     *
     * @param carried the hidden columns that follow the visible ones in every batch
     * @param finished is told of each complete file and its partition, on any thread, and must delete it if the write
     *     fails later
     */
    public PartitionedWriter(
            FileLayout layout,
            List<Field> carried,
            RowOrder order,
            WorkContext context,
            BiConsumer<WrittenFile, List<@Nullable Object>> finished) {
        this.layout = layout;
        this.carried = carried;
        this.order = order;
        this.context = context;
        this.finished = finished;
        this.deferred = new ExternalSorter(context);
        this.reservation = new Reservation(context.memory());
        this.defersAll = order.isSorted();
    }

    public void write(Batch rows) {
        context.checkCancelled();
        if (rows.size() == 0) {
            return;
        }
        if (defersAll) {
            defer(rows);
            return;
        }
        int[] homeless = new int[rows.size()];
        int homelessCount = 0;
        for (PartitionSlice slice : PartitionSlice.split(partitionValues(rows))) {
            RollingFile file = openIfRoom(slice.partition());
            if (file != null) {
                file.write(slice.of(rows));
            } else {
                System.arraycopy(slice.rows(), 0, homeless, homelessCount, slice.rows().length);
                homelessCount += slice.rows().length;
            }
        }
        if (homelessCount > 0) {
            defer(rows.gather(homeless, homelessCount));
        }
        if (2 * homelessCount > rows.size()) {
            // Picking out the few rows that have a file costs more than sorting them too.
            defersAll = true;
        }
        stayWithinBudget();
    }

    /** Completes every file, once all calls to {@link #write} have returned. */
    public void finish() {
        Set<List<@Nullable Object>> reached = new LinkedHashSet<>();
        BatchReader sorted = deferred.finish();
        for (Batch keyed = sorted.next(); keyed != null; keyed = sorted.next()) {
            context.checkCancelled();
            Batch rows = new Batch(keyed.columns().subList(0, keyed.columns().size() - 1), keyed.size());
            for (PartitionSlice slice : PartitionSlice.split(partitionValues(rows))) {
                // Partitions come in order, so a new one means that all those reached before are complete.
                if (reached.size() == MAX_OPEN_PARTITIONS && !reached.contains(slice.partition())) {
                    context.forEach(List.copyOf(reached), this::finish);
                    reached.clear();
                }
                reached.add(slice.partition());
                open(slice.partition()).write(slice.of(rows));
            }
            stayWithinBudget();
        }
        context.forEach(openFiles(), RollingFile::finish);
        close();
    }

    private void finish(List<@Nullable Object> partition) {
        open(partition).finish();
        synchronized (this) {
            open.remove(partition);
        }
    }

    /** Discards unfinished files. */
    @Override
    public void close() {
        try (reservation;
                deferred) {
            openFiles().forEach(file -> Leftovers.remove(file::close));
        }
    }

    private Batch partitionValues(Batch rows) {
        return new Batch(layout.partitionValues(rows), rows.size());
    }

    private void defer(Batch rows) {
        List<Vector> keys = new ArrayList<>(layout.partitionValues(rows));
        List<KeyEncoder.Direction> directions =
                new ArrayList<>(Collections.nCopies(keys.size(), KeyEncoder.Direction.ASCENDING));
        keys.addAll(order.values().apply(rows));
        directions.addAll(order.directions());
        List<Vector> columns = new ArrayList<>(rows.columns());
        columns.add(KeyEncoder.EXACT.encode(new Batch(keys, rows.size()), directions));
        deferred.add(new Batch(columns, rows.size()));
    }

    private synchronized @Nullable RollingFile openIfRoom(List<@Nullable Object> partition) {
        return open.size() < MAX_OPEN_PARTITIONS ? open(partition) : open.get(partition);
    }

    private synchronized RollingFile open(List<@Nullable Object> partition) {
        return open.computeIfAbsent(partition, this::newFile);
    }

    private RollingFile newFile(List<@Nullable Object> partition) {
        return new RollingFile(
                () -> layout.create(partition, carried),
                layout.targetFileBytes(),
                context.cancellation(),
                file -> finished.accept(file, partition));
    }

    private synchronized List<RollingFile> openFiles() {
        return List.copyOf(open.values());
    }

    /** Flushes the fullest files until the rest fit. */
    private void stayWithinBudget() {
        List<RollingFile> files = new ArrayList<>(openFiles());
        long bytes = idleBytes(files);
        while ((bytes > MAX_BUFFERED_BYTES || !reservation.tryResize(bytes)) && bytes > MIN_BUFFERED_BYTES) {
            RollingFile fullest = Collections.max(files, Comparator.comparingLong(RollingFile::idleBytes));
            if (files.size() > 1 && fullest.idleBytes() < MIN_BUFFERED_BYTES) {
                defersAll = true;
            }
            files.remove(fullest);
            fullest.flush();
            bytes = idleBytes(files);
        }
    }

    private static long idleBytes(List<RollingFile> files) {
        return files.stream().mapToLong(RollingFile::idleBytes).sum();
    }
}
