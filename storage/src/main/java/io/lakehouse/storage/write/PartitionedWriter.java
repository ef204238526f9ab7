package io.lakehouse.storage.write;

import static java.util.Objects.requireNonNull;

import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.memory.Reservation;
import io.lakehouse.storage.sort.ExternalSorter;
import io.lakehouse.storage.sort.RowOrder;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.work.WorkContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Spreads rows over data files: one for each partition, or more as each reaches the target size. Thread-safe.
 *
 * <p>The first partitions to appear get a file at once, which all threads share. The rows of any further partitions,
 * and all rows if they must be sorted, go through an external sort and are written one partition after another at the
 * end. So memory and open files stay bounded without any partition being cut into small files.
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
    private final Consumer<NewFile> finished;
    private final Map<List<@Nullable Object>, RollingFile> open = new LinkedHashMap<>();
    private final ExternalSorter deferred;
    private final Reservation reservation;

    /**
     * Starts with no files.
     *
     * @param carried the hidden columns that follow the visible ones in every batch
     * @param finished is told of each complete file, on any thread, and must delete it if the write fails later
     */
    public PartitionedWriter(
            FileLayout layout, List<Field> carried, RowOrder order, WorkContext context, Consumer<NewFile> finished) {
        this.layout = layout;
        this.carried = carried;
        this.order = order;
        this.context = context;
        this.finished = finished;
        this.deferred = new ExternalSorter(context);
        this.reservation = new Reservation(context.memory());
    }

    public void write(Batch rows) {
        context.checkCancelled();
        if (rows.size() == 0) {
            return;
        }
        if (order.isSorted()) {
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
        stayWithinBudget();
    }

    /** Completes every file, once all calls to {@link #write} have returned. */
    public void finish() {
        finishOpenFiles();
        BatchReader sorted = deferred.finish();
        for (Batch keyed = sorted.next(); keyed != null; keyed = sorted.next()) {
            context.checkCancelled();
            Batch rows = new Batch(keyed.columns().subList(0, keyed.columns().size() - 1), keyed.size());
            for (PartitionSlice slice : PartitionSlice.split(partitionValues(rows))) {
                openAfterOthers(slice.partition()).write(slice.of(rows));
            }
            stayWithinBudget();
        }
        finishOpenFiles();
        close();
    }

    /** Discards unfinished files. */
    @Override
    public void close() {
        try (reservation;
                deferred) {
            openFiles().forEach(RollingFile::close);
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
        columns.add(new KeyEncoder().encode(new Batch(keys, rows.size()), directions));
        deferred.add(new Batch(columns, rows.size()));
    }

    private synchronized @Nullable RollingFile openIfRoom(List<@Nullable Object> partition) {
        if (open.size() == MAX_OPEN_PARTITIONS) {
            return open.get(partition);
        }
        return open.computeIfAbsent(partition, this::newFile);
    }

    /** For partitions that come in order: the earlier ones are complete, and are finished in parallel groups. */
    private RollingFile openAfterOthers(List<@Nullable Object> partition) {
        RollingFile file = openIfRoom(partition);
        if (file == null) {
            finishOpenFiles();
            file = requireNonNull(openIfRoom(partition));
        }
        return file;
    }

    private RollingFile newFile(List<@Nullable Object> partition) {
        return new RollingFile(
                () -> layout.create(partition, carried),
                layout.targetFileBytes(),
                file -> finished.accept(new NewFile(file, partition)));
    }

    private synchronized List<RollingFile> openFiles() {
        return List.copyOf(open.values());
    }

    private void finishOpenFiles() {
        context.forEach(openFiles(), RollingFile::finish);
        synchronized (this) {
            open.clear();
        }
        reservation.close();
    }

    /** Flushes the fullest files until the rest fit. Bytes that another thread is encoding free themselves. */
    private void stayWithinBudget() {
        List<RollingFile> files = new ArrayList<>(openFiles());
        while (!files.isEmpty()) {
            long bytes = files.stream().mapToLong(RollingFile::bufferedBytes).sum();
            if ((bytes <= MAX_BUFFERED_BYTES && reservation.tryResize(bytes)) || bytes <= MIN_BUFFERED_BYTES) {
                return;
            }
            RollingFile fullest = Collections.max(files, Comparator.comparingLong(RollingFile::bufferedBytes));
            files.remove(fullest);
            fullest.flush();
        }
        reservation.close();
    }
}
