package io.lakehouse.storage.write;

import io.lakehouse.storage.snapshot.FileTask;
import io.lakehouse.storage.work.WorkContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Merges the tiny files that a transaction of many small statements has written, before anyone else sees them. It runs
 * at commit, outside any statement's budget, so it takes on only a little data for each partition.
 */
final class PendingFileMerger {
    private static final int MAX_UNMERGED_FILES = 8;
    private static final long MAX_FILE_BYTES = 64L << 10;
    private static final long MAX_MERGED_ROWS = 100_000;

    private PendingFileMerger() {}

    /** The same changes in fewer files. The files that it replaces are still the session's to delete. */
    static PendingChanges merge(SessionSnapshot snapshot) {
        PendingChanges pending = snapshot.pending();
        if (pending.kinds().size() <= MAX_UNMERGED_FILES) {
            return pending;
        }
        FileTarget target = snapshot.target();
        List<List<FileTask>> groups = groups(pending, target.layout().targetFileBytes());
        NewFiles merged = new NewFiles(snapshot, target.layout());
        try {
            merged.rewrite(groups, group -> merged.tableOrder(), WorkContext.serial());
            return pending.then(
                    pending.kinds().get(pending.kinds().size() - 1),
                    merged.asAdded(target),
                    groups.stream().flatMap(List::stream).toList(),
                    List.of());
        } catch (RuntimeException e) {
            merged.discardAll();
            throw e;
        }
    }

    private static List<List<FileTask>> groups(PendingChanges pending, long targetFileBytes) {
        Map<Object, List<FileTask>> byPartition = new LinkedHashMap<>();
        for (PendingChanges.AddedFile added : pending.added().values()) {
            if (added.task().length() <= Math.min(MAX_FILE_BYTES, targetFileBytes / 2)) {
                byPartition
                        .computeIfAbsent(added.task().partition(), unused -> new ArrayList<>())
                        .add(pending.view(added.task()));
            }
        }
        return byPartition.values().stream()
                .filter(files -> files.size() > MAX_UNMERGED_FILES && NewFiles.rowCount(files) <= MAX_MERGED_ROWS)
                .toList();
    }
}
