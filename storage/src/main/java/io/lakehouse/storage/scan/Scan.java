package io.lakehouse.storage.scan;

import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.filter.StatisticsEvaluator;
import io.lakehouse.storage.snapshot.FileTask;
import io.lakehouse.storage.snapshot.HiddenColumns;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.ScanTask;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.snapshot.StreamTask;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.BatchReader;
import java.util.ArrayList;
import java.util.List;

/** The one way to read a snapshot. */
public final class Scan {
    /** Where metadata does not count a file's row groups, it gets a split for each so many bytes. */
    private static final long BYTES_PER_SPLIT = 2L << 20;

    private Scan() {}

    /** Prunes files and lists the splits, in the order of their rows. Opens no data file. */
    public static List<Split> plan(ScanRequest request, ScanMetrics metrics) {
        return plan(request, Filter.TRUE, metrics);
    }

    /** As {@link #plan(ScanRequest, ScanMetrics)}, pruning by a hint too; see {@link Split#open(Filter)}. */
    public static List<Split> plan(ScanRequest request, Filter hint, ScanMetrics metrics) {
        List<ScanTask> tasks = planFiles(request.snapshot(), Filter.and(request.filter(), hint), metrics);
        return splits(request, tasks, metrics).stream()
                .<Split>map(split -> laterHint -> split.open(Filter.and(hint, laterHint)))
                .toList();
    }

    /** Every matching row, in order, read by the calling thread. */
    public static BatchReader read(ScanRequest request) {
        return read(plan(request, new ScanMetrics()));
    }

    /** The splits one after another. */
    public static BatchReader read(List<Split> splits) {
        return new SequentialReader(splits.iterator(), Split::open);
    }

    /** As {@link Snapshot#planFiles}, for a filter that may name hidden columns too. */
    public static List<ScanTask> planFiles(Snapshot snapshot, Filter filter, ScanMetrics metrics) {
        Filter visible = visiblePart(snapshot, filter);
        return visible.equals(Filter.FALSE) ? List.of() : snapshot.planFiles(visible, metrics);
    }

    /** What remains of a filter, which may name hidden columns too, to be checked row by row in one task. */
    public static Filter residual(ScanTask task, Filter filter) {
        if (!(task instanceof FileTask file) || filter instanceof Filter.Constant) {
            return filter;
        }
        return file.residual(filter.rewrite(predicate -> {
            if (predicate.field().id() != HiddenColumns.FILE.id()) {
                return predicate;
            }
            return StatisticsEvaluator.matches(predicate, file.location()) ? Filter.TRUE : Filter.FALSE;
        }));
    }

    /** The splits of some tasks of the request's snapshot. */
    public static List<Split> splits(ScanRequest request, List<? extends ScanTask> tasks, ScanMetrics metrics) {
        ScanContext context = new ScanContext(request, metrics);
        List<Split> splits = new ArrayList<>();
        for (ScanTask task : tasks) {
            if (task instanceof FileTask file) {
                splits.addAll(new FileSplits(context, file, splitCount(file)).list());
            } else {
                splits.add(hint -> new StreamReader(context, (StreamTask) task));
            }
        }
        return splits;
    }

    private static int splitCount(FileTask file) {
        return file.rowGroupCount() > 0 ? file.rowGroupCount() : Math.toIntExact(1 + file.length() / BYTES_PER_SPLIT);
    }

    /** A filter that passes at least the same rows, and names no hidden column. */
    public static Filter visiblePart(Snapshot snapshot, Filter filter) {
        Schema schema = snapshot.schema();
        return filter.rewrite(
                predicate -> schema.findById(predicate.field().id()).isPresent() ? predicate : Filter.TRUE);
    }
}
