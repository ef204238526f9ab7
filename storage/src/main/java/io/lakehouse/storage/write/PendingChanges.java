package io.lakehouse.storage.write;

import io.lakehouse.storage.snapshot.FileTask;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a session has changed so far, each part by file location. Immutable, so a snapshot or a savepoint just keeps
 * one.
 */
record PendingChanges(
        List<WriteKind> kinds,
        Map<String, AddedFile> added,
        Map<String, FileTask> removed,
        Map<String, FileChanges.Mask> masked,
        List<RowChange> rowChanges) {
    static final PendingChanges NONE = new PendingChanges(List.of(), Map.of(), Map.of(), Map.of(), List.of());

    record AddedFile(NewFile file, FileTask task) {}

    boolean isEmpty() {
        return added.isEmpty() && removed.isEmpty() && masked.isEmpty();
    }

    /** These changes followed by one write's. A file that is both added and removed leaves no trace. */
    PendingChanges then(
            WriteKind kind, List<AddedFile> newFiles, Collection<FileTask> dropped, List<FileChanges.Mask> masks) {
        if (newFiles.isEmpty() && dropped.isEmpty() && masks.isEmpty()) {
            return this;
        }
        PendingChanges next = new PendingChanges(
                new ArrayList<>(kinds),
                new LinkedHashMap<>(added),
                new LinkedHashMap<>(removed),
                new LinkedHashMap<>(masked),
                rowChanges);
        next.kinds.add(kind);
        newFiles.forEach(file -> next.added.put(file.task().location(), file));
        for (FileChanges.Mask mask : masks) {
            next.masked.merge(
                    mask.file().location(),
                    mask,
                    (old, more) ->
                            new FileChanges.Mask(old.file(), old.positions().union(more.positions())));
        }
        for (FileTask file : dropped) {
            next.masked.remove(file.location());
            if (next.added.remove(file.location()) == null) {
                next.removed.put(file.location(), file);
            }
        }
        return next;
    }

    PendingChanges withRowChanges(List<RowChange> more) {
        List<RowChange> all = new ArrayList<>(rowChanges);
        all.addAll(more);
        return new PendingChanges(kinds, added, removed, masked, all);
    }

    /** A file as the session sees it. */
    FileTask view(FileTask file) {
        FileChanges.Mask mask = masked.get(file.location());
        return mask == null ? file : new MaskedTask(file, mask.positions());
    }

    FileChanges toFileChanges(boolean readTable) {
        return new FileChanges(
                kinds,
                added.values().stream().map(AddedFile::file).toList(),
                List.copyOf(removed.values()),
                List.copyOf(masked.values()),
                rowChanges,
                readTable);
    }
}
