package io.lakehouse.storage.write;

import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.snapshot.Constraint;
import io.lakehouse.storage.snapshot.FileTask;
import io.lakehouse.storage.snapshot.HiddenColumns;
import io.lakehouse.storage.snapshot.Origin;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.ScanTask;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.snapshot.SortField;
import io.lakehouse.storage.snapshot.TableStatistics;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** A session's base snapshot with its pending changes laid over it. Planning a scan records a read. */
record SessionSnapshot(FileTarget target, PendingChanges pending, ReadSet reads) implements Snapshot {
    @Override
    public List<ScanTask> planFiles(Filter filter, ScanMetrics metrics) {
        List<FileTask> files = files(filter, metrics);
        reads.record(filter, files);
        return List.copyOf(files);
    }

    /** As {@link #planFiles}, for uses that no row of the table will depend on. */
    List<FileTask> files(Filter filter, ScanMetrics metrics) {
        List<FileTask> files = new ArrayList<>();
        for (ScanTask task : target.base().planFiles(filter, metrics)) {
            if (!pending.removed().containsKey(task.location())) {
                files.add(pending.view((FileTask) task));
            }
        }
        for (PendingChanges.AddedFile added : pending.added().values()) {
            metrics.add(ScanMetrics.Counter.FILES, 1);
            if (added.task().residual(filter).equals(Filter.FALSE)) {
                metrics.add(ScanMetrics.Counter.FILES_SKIPPED, 1);
            } else {
                files.add(pending.view(added.task()));
            }
        }
        return files;
    }

    @Override
    public TableStatistics statistics(Filter filter) {
        return new TableStatistics(List.copyOf(files(filter, new ScanMetrics())));
    }

    @Override
    public OptionalLong estimatedRowCount() {
        return pending.isEmpty() ? target.base().estimatedRowCount() : OptionalLong.empty();
    }

    @Override
    public Optional<Origin> origin() {
        return pending.isEmpty() ? target.base().origin() : Optional.empty();
    }

    /** The file, the position, and whatever an updated row takes with it. */
    @Override
    public List<Field> handleColumns() {
        List<Field> handles = new ArrayList<>(List.of(HiddenColumns.FILE, HiddenColumns.POSITION));
        for (FileLayout.CarriedColumn carried : target.layout().carriedColumns()) {
            if (carried.survivesUpdate()) {
                handles.add(carried.field());
            }
        }
        return handles;
    }

    @Override
    public String name() {
        return target.base().name();
    }

    @Override
    public Schema schema() {
        return target.base().schema();
    }

    @Override
    public List<Field> hiddenColumns() {
        return target.base().hiddenColumns();
    }

    @Override
    public List<Field> key() {
        return target.base().key();
    }

    @Override
    public List<PartitionField> partitioning() {
        return target.base().partitioning();
    }

    @Override
    public List<SortField> sortOrder() {
        return target.base().sortOrder();
    }

    @Override
    public List<Constraint> constraints() {
        return target.base().constraints();
    }
}
