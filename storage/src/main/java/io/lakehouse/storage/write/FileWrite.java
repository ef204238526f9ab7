package io.lakehouse.storage.write;

import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.scan.Scan;
import io.lakehouse.storage.scan.ScanRequest;
import io.lakehouse.storage.scan.Split;
import io.lakehouse.storage.snapshot.Deletes;
import io.lakehouse.storage.snapshot.FileTask;
import io.lakehouse.storage.snapshot.HiddenColumns;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.ScanTask;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.work.WorkContext;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;

/** One statement of a {@link FileWriteSession}. It keeps no state for each thread, so it is its own row writer. */
final class FileWrite implements Write, RowWriter {
    private final SessionSnapshot snapshot;
    private final FileTarget target;
    private final WriteKind kind;
    private final WorkContext context;
    private final Consumer<PendingChanges> session;
    private final NewFiles newFiles;
    private final List<FileLayout.CarriedColumn> carried;
    private final PartitionedWriter writer;
    private final DeletedRows deletedRows;
    private final Optional<RowChangeRecorder> recorder;
    private final List<FileTask> droppedFiles = new ArrayList<>();
    private boolean open = true;

    FileWrite(SessionSnapshot snapshot, WriteKind kind, WorkContext context, Consumer<PendingChanges> session) {
        this.snapshot = snapshot;
        this.target = snapshot.target();
        this.kind = kind;
        this.context = context;
        this.session = session;
        newFiles = new NewFiles(snapshot, target.layout());
        carried = writesOnlyNewRows() ? List.of() : target.layout().carriedColumns();
        writer = newFiles.newWriter(
                writesOnlyNewRows() ? List.of() : newFiles.carried(), newFiles.tableOrder(), context);
        deletedRows = new DeletedRows(snapshot.name());
        boolean records = target.reportsRowChanges() && kind != WriteKind.OPTIMIZE;
        recorder = records ? Optional.of(new RowChangeRecorder(snapshot, context)) : Optional.empty();
    }

    private boolean writesOnlyNewRows() {
        return kind == WriteKind.INSERT || kind == WriteKind.OVERWRITE;
    }

    boolean isOpen() {
        return open;
    }

    @Override
    public RowWriter newWriter() {
        return this;
    }

    @Override
    public void insert(Batch rows) {
        writer.write(withCarried(target.complete(rows), List.of()));
    }

    @Override
    public void delete(Batch handles) {
        deletedRows.add(handles);
    }

    @Override
    public void update(Batch handles, Batch rows) {
        deletedRows.add(handles);
        Batch updated =
                withCarried(rows, handles.columns().subList(2, handles.columns().size()));
        recorder.ifPresentOrElse(changes -> changes.update(handles, updated), () -> writer.write(updated));
    }

    /** The surviving columns are those of the row handles after the file and position; none for new rows. */
    private Batch withCarried(Batch rows, List<Vector> surviving) {
        RequiredFields.check(snapshot.name(), snapshot.schema(), rows);
        List<Vector> columns = new ArrayList<>(rows.columns());
        Iterator<Vector> kept = surviving.iterator();
        for (FileLayout.CarriedColumn column : carried) {
            boolean keeps = column.survivesUpdate() && kept.hasNext();
            columns.add(keeps ? kept.next() : ConstantVector.of(column.field().type(), null, rows.size()));
        }
        return new Batch(columns, rows.size());
    }

    @Override
    public long deleteWhere(Filter filter) {
        List<FileTask> partly = new ArrayList<>();
        List<FileTask> uncounted = new ArrayList<>();
        LongAdder deleted = new LongAdder();
        for (ScanTask task : Scan.planFiles(snapshot, filter, new ScanMetrics())) {
            FileTask file = (FileTask) task;
            if (!Scan.residual(file, filter).equals(Filter.TRUE)) {
                partly.add(file);
                continue;
            }
            recorder.ifPresent(changes -> changes.add(RowChange.Kind.DELETED, file));
            droppedFiles.add(MaskedTask.unmasked(file));
            file.deletes()
                    .exactCount()
                    .ifPresentOrElse(count -> deleted.add(file.rowCount() - count), () -> uncounted.add(file));
        }
        scan(uncounted, List.of(), Filter.TRUE, rows -> deleted.add(rows.size()));
        scan(partly, List.of(HiddenColumns.FILE, HiddenColumns.POSITION), filter, handles -> {
            deletedRows.add(handles);
            deleted.add(handles.size());
        });
        return deleted.sum();
    }

    private void scan(List<FileTask> files, List<Field> columns, Filter filter, Consumer<Batch> action) {
        List<Split> splits = Scan.splits(new ScanRequest(snapshot, columns, filter), files, new ScanMetrics());
        context.forEach(splits, split -> split.forEachBatch(action));
    }

    @Override
    public Compaction compact(Filter filter, Clustering clustering) {
        List<FileTask> rewritten = new Compactor(snapshot, newFiles, context).compact(filter, clustering);
        rewritten.forEach(file -> droppedFiles.add(MaskedTask.unmasked(file)));
        List<NewFile> added = newFiles.list();
        return new Compaction(
                rewritten.size(),
                added.size(),
                rewritten.stream().mapToLong(FileTask::length).sum(),
                added.stream().mapToLong(file -> file.file().length()).sum());
    }

    @Override
    public void finish() {
        if (!open) {
            throw new IllegalStateException("The write has ended");
        }
        List<FileChanges.Mask> masks = new ArrayList<>();
        List<FileTask> survivors = new ArrayList<>();
        deletedRows.byFile().forEach((location, positions) -> {
            FileTask file = snapshot.reads().file(location);
            FileTask remaining = new MaskedTask(snapshot.pending().view(file), positions);
            recorder.ifPresent(changes -> changes.addRemoved(snapshot.pending().view(file), positions));
            if (isEmpty(remaining)) {
                droppedFiles.add(file);
            } else if (target.copiesOnWrite(kind)) {
                droppedFiles.add(file);
                survivors.add(remaining);
            } else {
                masks.add(new FileChanges.Mask(file, positions));
            }
        });
        List<PendingChanges.AddedFile> added = new ArrayList<>();
        if (recorder.isPresent()) {
            writer.finish();
            newFiles.asAdded(target).forEach(file -> recorder.get().add(RowChange.Kind.INSERTED, file.task()));
            added.addAll(recorder.get().finish());
            rewriteEach(survivors);
        } else {
            copySurvivors(survivors);
            writer.finish();
        }
        added.addAll(newFiles.asAdded(target));
        PendingChanges pending = snapshot.pending().then(kind, added, droppedFiles, masks);
        session.accept(recorder.map(changes -> pending.withRowChanges(changes.changes()))
                .orElse(pending));
        open = false;
    }

    /** A count alone would not do, since another writer's deletes may name positions past the end of the file. */
    private static boolean isEmpty(FileTask file) {
        Deletes deletes = file.deletes();
        return deletes.exactCount().orElse(file.rowCount()) == file.rowCount()
                && deletes.positions().isEverythingBelow(file.rowCount());
    }

    /** A few rows join the statement's own files. Large files are rewritten one by one, to keep their clustering. */
    private void copySurvivors(List<FileTask> survivors) {
        if (!writesOnlyNewRows() && NewFiles.rowCount(survivors) <= NewFiles.SMALL_WRITE_ROWS) {
            newFiles.copy(survivors, writer, context);
        } else {
            rewriteEach(survivors);
        }
    }

    private void rewriteEach(List<FileTask> files) {
        newFiles.rewrite(files.stream().map(List::of).toList(), group -> newFiles.tableOrder(), context);
    }

    @Override
    public void close() {
        if (open) {
            open = false;
            try {
                writer.close();
            } finally {
                newFiles.discardAll();
                recorder.ifPresent(RowChangeRecorder::close);
            }
        }
    }
}
