package io.lakehouse.storage.scan;

import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.snapshot.FileTask;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.ScanTask;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** COUNT, MIN and MAX without opening a data file. Each answer is exact, or absent so that the caller must scan. */
public final class MetadataAggregates {
    /** Lists of deleted positions are read on one thread here, so a scan is the faster way through more of them. */
    private static final int MAX_DELETE_LISTS = 64;

    private MetadataAggregates() {}

    /** The number of rows that pass the filter. */
    public static OptionalLong count(Snapshot snapshot, Filter filter) {
        Optional<List<FileTask>> files = wholeFiles(snapshot, filter);
        if (files.isEmpty()) {
            return OptionalLong.empty();
        }
        long rows = 0;
        List<FileTask> uncounted = new ArrayList<>();
        for (FileTask file : files.get()) {
            OptionalLong deleted = file.deletes().exactCount();
            if (deleted.isEmpty()) {
                uncounted.add(file);
            }
            rows += file.rowCount() - deleted.orElse(0);
        }
        if (uncounted.size() > MAX_DELETE_LISTS
                || !uncounted.stream().allMatch(file -> file.deletes().areListed())) {
            return OptionalLong.empty();
        }
        for (FileTask file : uncounted) {
            rows -= file.deletes().positions().countBelow(file.rowCount());
        }
        return OptionalLong.of(rows);
    }

    /**
     * Statistics of a primitive field over the rows that pass the filter, in which the lower bound is SQL's MIN, the
     * upper bound is its MAX (both null if there is no value), and the counts of values and nulls are known.
     */
    public static Optional<ColumnStatistics> bounds(Snapshot snapshot, Filter filter, Field field) {
        Optional<List<FileTask>> files = wholeFiles(snapshot, filter);
        if (files.isEmpty() || snapshot.schema().findById(field.id()).isEmpty()) {
            return Optional.empty();
        }
        ColumnStatistics total = ColumnStatistics.ofConstant(null, 0);
        for (FileTask file : files.get()) {
            ColumnStatistics statistics = file.knownStatistics(field);
            if (!file.deletes().isEmpty()
                    || statistics.valueCount() != file.rowCount()
                    || !isExact(field, statistics)) {
                return Optional.empty();
            }
            total = total.union(
                    statistics.isAllNull() ? ColumnStatistics.ofConstant(null, file.rowCount()) : statistics);
        }
        return Optional.of(total);
    }

    private static boolean isExact(Field field, ColumnStatistics statistics) {
        if (statistics.isAllNull()) {
            return true;
        }
        Object lower = statistics.lower();
        Object upper = statistics.upper();
        if (!statistics.exact() || lower == null || upper == null || statistics.nullCount() < 0) {
            return false;
        }
        // Bounds leave out NaN, and may give a zero the sign that no row has.
        return !field.type().kind().isFloatingPoint()
                || (statistics.nanCount() == 0 && (Double) lower != 0 && (Double) upper != 0);
    }

    /** The files that hold the matching rows, unless some part matches only in part. */
    private static Optional<List<FileTask>> wholeFiles(Snapshot snapshot, Filter filter) {
        List<FileTask> files = new ArrayList<>();
        for (ScanTask task : Scan.planFiles(snapshot, filter, new ScanMetrics())) {
            Filter residual = Scan.residual(task, filter);
            if (task instanceof FileTask file && residual.equals(Filter.TRUE)) {
                files.add(file);
            } else if (!residual.equals(Filter.FALSE)) {
                return Optional.empty();
            }
        }
        return Optional.of(files);
    }
}
