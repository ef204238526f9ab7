package io.lakehouse.storage.write;

import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.scan.Scan;
import io.lakehouse.storage.scan.ScanRequest;
import io.lakehouse.storage.snapshot.FileTask;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.snapshot.SortField;
import io.lakehouse.storage.sort.RowOrder;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.work.Leftovers;
import io.lakehouse.storage.work.WorkContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.slf4j.LoggerFactory;

/** Makes the writers of one statement, and keeps track of the files that they complete. Thread-safe. */
final class NewFiles {
    /** Up to this many rows are copied by one thread, which keeps their order. */
    static final long SMALL_WRITE_ROWS = 1_000_000;

    private final Snapshot snapshot;
    private final FileLayout layout;
    private final RowOrder tableOrder;
    private final List<NewFile> files = Collections.synchronizedList(new ArrayList<>());

    NewFiles(Snapshot snapshot, FileLayout layout) {
        this.snapshot = snapshot;
        this.layout = layout;
        this.tableOrder = new RowOrder(directions(snapshot.sortOrder()), layout::sortValues);
    }

    /** The hidden columns that rows keep when they are copied. */
    List<Field> carried() {
        return layout.carriedColumns().stream()
                .map(FileLayout.CarriedColumn::field)
                .toList();
    }

    RowOrder tableOrder() {
        return tableOrder;
    }

    static List<KeyEncoder.Direction> directions(List<SortField> fields) {
        return fields.stream()
                .map(field -> new KeyEncoder.Direction(field.ascending(), field.nullsFirst()))
                .toList();
    }

    PartitionedWriter newWriter(List<Field> carried, RowOrder order, WorkContext context) {
        return new PartitionedWriter(
                layout,
                carried,
                order,
                context,
                (file, partition) -> files.add(new NewFile(file, partition, order.equals(tableOrder))));
    }

    /** Copies the live rows of some files, with their carried columns, to a writer. */
    void copy(List<FileTask> sources, PartitionedWriter writer, WorkContext context) {
        List<Field> columns = new ArrayList<>(snapshot.schema().fields());
        columns.addAll(carried());
        ScanRequest request = new ScanRequest(snapshot, columns, Filter.TRUE);
        WorkContext copiers = rowCount(sources) <= SMALL_WRITE_ROWS ? context.withOneThread() : context;
        copiers.forEach(Scan.splits(request, sources, new ScanMetrics()), split -> split.forEachBatch(writer::write));
    }

    /** Copies each group to files of its own. Threads take whole groups if there are enough, and else share each. */
    void rewrite(List<List<FileTask>> groups, Function<List<FileTask>, RowOrder> order, WorkContext context) {
        boolean byGroup = groups.size() >= context.threads();
        WorkContext within = byGroup ? context.withOneThread() : context;
        (byGroup ? context : context.withOneThread()).forEach(groups, group -> {
            try (PartitionedWriter writer = newWriter(carried(), order.apply(group), within)) {
                copy(group, writer, within);
                writer.finish();
            }
        });
    }

    static long rowCount(List<FileTask> tasks) {
        return tasks.stream().mapToLong(FileTask::rowCount).sum();
    }

    List<NewFile> list() {
        return List.copyOf(files);
    }

    List<PendingChanges.AddedFile> asAdded(FileTarget target) {
        return list().stream()
                .map(file -> new PendingChanges.AddedFile(file, target.task(file)))
                .toList();
    }

    void discardAll() {
        list().forEach(file -> discard(layout.store(), file.file().location()));
        files.clear();
    }

    /** A file that cannot be deleted is an orphan for VACUUM, and must not hide why it was being discarded. */
    static void discard(ObjectStore store, String location) {
        Leftovers.remove(() -> delete(store, location));
    }

    private static void delete(ObjectStore store, String location) {
        try {
            store.delete(location);
        } catch (LakehouseException e) {
            LoggerFactory.getLogger(NewFiles.class).debug("Could not discard " + location, e);
        }
    }
}
