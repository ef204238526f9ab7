package io.lakehouse.storage.hudi.scan;

import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.filter.StatisticsEvaluator;
import io.lakehouse.storage.hudi.config.MetaColumns;
import io.lakehouse.storage.hudi.config.PartitionPath;
import io.lakehouse.storage.hudi.config.TableShape;
import io.lakehouse.storage.hudi.merge.MergeCache;
import io.lakehouse.storage.hudi.merge.MergeColumns;
import io.lakehouse.storage.hudi.merge.SliceMerge;
import io.lakehouse.storage.hudi.slice.FileSlice;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.scan.Scan;
import io.lakehouse.storage.scan.ScanRequest;
import io.lakehouse.storage.snapshot.ColumnSource;
import io.lakehouse.storage.snapshot.Deletes;
import io.lakehouse.storage.snapshot.FileTask;
import io.lakehouse.storage.snapshot.HiddenColumns;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.ScanTask;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.work.WorkContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The rows of some file slices.
 *
 * @param isCommitted tells which instants' log blocks count
 */
public record HudiSnapshot(
        ObjectStore store,
        TableShape shape,
        Supplier<List<FileSlice>> slices,
        Predicate<String> isCommitted,
        MergeCache merges)
        implements Snapshot {
    private static final List<Field> HIDDEN_COLUMNS = Stream.concat(
                    MetaColumns.ALL.stream(), Stream.of(HiddenColumns.FILE, HiddenColumns.POSITION))
            .toList();

    /** The base files alone, without what the logs have changed since. */
    public HudiSnapshot readOptimized() {
        return new HudiSnapshot(
                store,
                shape,
                () -> slices.get().stream().map(FileSlice::withoutLogs).toList(),
                isCommitted,
                merges);
    }

    public HudiSnapshot withSlices(List<FileSlice> others) {
        return new HudiSnapshot(store, shape, () -> others, isCommitted, merges);
    }

    public HudiSnapshot withShape(TableShape other) {
        return new HudiSnapshot(store, other, slices, isCommitted, merges);
    }

    public HudiSnapshot only(FileSlice slice) {
        return withSlices(List.of(slice));
    }

    /** The merged rows of one slice that pass a filter. */
    public BatchReader read(FileSlice slice, List<Field> columns, Filter filter, WorkContext context) {
        return Scan.read(new ScanRequest(only(slice), columns, filter, List.of(), context));
    }

    public SliceMerge merge(FileSlice slice) {
        return new SliceMerge(store, new MergeColumns(shape), slice, isCommitted, merges);
    }

    @Override
    public String name() {
        return shape.name();
    }

    @Override
    public Schema schema() {
        return shape.schema();
    }

    @Override
    public List<Field> hiddenColumns() {
        return HIDDEN_COLUMNS;
    }

    @Override
    public List<Field> key() {
        return shape.key();
    }

    @Override
    public List<PartitionField> partitioning() {
        return shape.partitioning();
    }

    @Override
    public List<ScanTask> planFiles(Filter filter, ScanMetrics metrics) {
        List<ScanTask> tasks = new ArrayList<>();
        for (FileSlice slice : slices.get()) {
            metrics.add(ScanMetrics.Counter.FILES, slice.files().size());
            PartitionPath partition = new PartitionPath(shape, slice.group().partition());
            if (partition.mightMatch(filter)) {
                planSlice(slice, partition::source, filter, metrics, tasks);
            } else {
                metrics.add(ScanMetrics.Counter.FILES_SKIPPED, slice.files().size());
            }
        }
        // Logs go first, so that threads merge different slices rather than wait for one at the splits of its base
        // file.
        tasks.sort(Comparator.comparing(task -> task instanceof FileTask));
        return tasks;
    }

    /** Statistics may rule out the base file, but never the logs: they can hold any value. */
    private void planSlice(
            FileSlice slice,
            Function<Field, ColumnSource> sources,
            Filter filter,
            ScanMetrics metrics,
            List<ScanTask> tasks) {
        SliceMerge merge = slice.logs().isEmpty() ? null : merge(slice);
        if (slice.base().isPresent()) {
            FileTask base = new BaseFileTask(store, shape, slice, sources, merge == null ? Deletes.none() : merge);
            if (base.rowCount() > 0 && StatisticsEvaluator.mightMatch(filter, base::knownStatistics)) {
                tasks.add(base);
            } else {
                metrics.add(ScanMetrics.Counter.FILES_SKIPPED, 1);
            }
        }
        if (merge != null) {
            tasks.add(new LogTask(slice, merge, sources));
        }
    }
}
