package io.lakehouse.storage.write;

import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.scan.Scan;
import io.lakehouse.storage.snapshot.FileTask;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.work.WorkContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Chooses the files that OPTIMIZE rewrites, and rewrites them a partition at a time. */
final class Compactor {
    /** A file of at least this share of the target size gains too little from being merged. */
    private static final double FULL_ENOUGH = 0.75;

    private final SessionSnapshot snapshot;
    private final NewFiles newFiles;
    private final WorkContext context;

    Compactor(SessionSnapshot snapshot, NewFiles newFiles, WorkContext context) {
        this.snapshot = snapshot;
        this.newFiles = newFiles;
        this.context = context;
    }

    /** Returns the files that were rewritten. */
    List<FileTask> compact(Filter filter, Clustering clustering) {
        ClusteringOrder order = new ClusteringOrder(snapshot, clustering, context);
        List<FileTask> files = snapshot.files(Scan.visiblePart(snapshot, filter), new ScanMetrics());
        boolean reorders = !(clustering instanceof Clustering.AsWritten);
        List<List<FileTask>> groups = group(files.stream()
                .filter(file -> reorders || needsRewriting(file) || isSmall(file))
                .toList());
        groups.removeIf(group -> !reorders && group.size() == 1 && !needsRewriting(group.get(0)));
        newFiles.rewrite(
                groups, group -> order.forRows(group, NewFiles.rowCount(group)).orElse(newFiles.tableOrder()), context);
        return groups.stream().flatMap(List::stream).toList();
    }

    private static boolean needsRewriting(FileTask file) {
        return !file.deletes().isEmpty() || !file.followsLayout();
    }

    private boolean isSmall(FileTask file) {
        return file.length() < FULL_ENOUGH * snapshot.target().layout().targetFileBytes();
    }

    /** By partition; but rows written under an earlier partitioning may go anywhere, so then all go together. */
    private static List<List<FileTask>> group(List<FileTask> files) {
        boolean partitionsHold = files.stream().allMatch(FileTask::followsLayout);
        Map<Object, List<FileTask>> groups = new LinkedHashMap<>();
        for (FileTask file : files) {
            Object key = partitionsHold ? file.partition() : List.of();
            groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(file);
        }
        return new ArrayList<>(groups.values());
    }
}
