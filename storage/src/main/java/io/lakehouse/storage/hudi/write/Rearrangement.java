package io.lakehouse.storage.hudi.write;

import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.hudi.scan.HudiSnapshot;
import io.lakehouse.storage.hudi.slice.FileSlice;
import io.lakehouse.storage.scan.Scan;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.work.WorkContext;
import io.lakehouse.storage.write.Clustering;
import io.lakehouse.storage.write.ClusteringOrder;
import io.lakehouse.storage.write.Compaction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** OPTIMIZE: merges or sorts the file groups of each partition, and folds the logs of the others into base files. */
final class Rearrangement {
    /** A group is small if it has under half the rows of a new one, and is shorter than this. */
    private static final long SMALL_GROUP_BYTES = 60L << 20;

    private final PendingCommit commit;
    private final HudiSnapshot snapshot;
    private final WorkContext context;

    Rearrangement(PendingCommit commit, WorkContext context) {
        this.commit = commit;
        this.snapshot = commit.snapshot();
        this.context = context;
    }

    Compaction run(Filter filter, Clustering clustering) {
        ClusteringOrder order = new ClusteringOrder(snapshot, clustering, context);
        boolean reorders = !(clustering instanceof Clustering.AsWritten);
        List<FileSlice> chosen = snapshot.slices().get().stream()
                .filter(slice -> filter.equals(Filter.TRUE) || mightMatch(slice, filter))
                .toList();
        List<List<FileSlice>> merges = chosen.stream()
                .filter(slice -> reorders || isSmall(slice))
                .collect(Collectors.groupingBy(slice -> slice.group().partition(), TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(slices -> reorders || slices.size() > 1 || rowCount(slices.get(0)) == 0)
                .toList();
        Set<FileSlice> merged = merges.stream().flatMap(List::stream).collect(Collectors.toSet());
        List<FileSlice> folded = chosen.stream()
                .filter(slice -> !slice.logs().isEmpty() && !merged.contains(slice))
                .toList();

        List<WrittenGroup> written = Collections.synchronizedList(new ArrayList<>());
        if (!merges.isEmpty()) {
            commit.preferReplacing();
            context.forEach(
                    merges,
                    slices ->
                            written.addAll(new GroupCopier(commit, snapshot.withSlices(slices), context).copy(order)));
            commit.clear(merged, context);
            commit.add(written);
        }
        written.addAll(commit.write(
                folded.stream()
                        .map(slice -> GroupChange.rewriting(slice, snapshot.shape()))
                        .toList(),
                context));
        List<FileSlice> removed =
                Stream.concat(merged.stream(), folded.stream()).toList();
        return new Compaction(
                removed.stream().mapToInt(slice -> slice.files().size()).sum(),
                written.size(),
                removed.stream().mapToLong(FileSlice::length).sum(),
                written.stream().mapToLong(WrittenGroup::newBytes).sum());
    }

    private boolean mightMatch(FileSlice slice, Filter filter) {
        return !Scan.planFiles(snapshot.only(slice), filter, new ScanMetrics()).isEmpty();
    }

    private boolean isSmall(FileSlice slice) {
        return slice.length() < SMALL_GROUP_BYTES && rowCount(slice) < BaseFileWriter.MAX_ROWS / 2;
    }

    private long rowCount(FileSlice slice) {
        return GroupWriter.estimatedRowCount(snapshot.store(), slice);
    }
}
