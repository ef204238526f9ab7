package io.lakehouse.storage.write;

import io.lakehouse.storage.bitmap.PositionSet;
import io.lakehouse.storage.snapshot.FileTask;
import java.util.List;

/**
 * The net effect of a session.
 *
 * @param kinds the kinds of its writes that changed something, in order
 * @param removed tasks of the base snapshot, the very objects that the format made; their deletes go with them
 * @param masked files that stay but lose rows, each once
 * @param rowChanges what each statement did to rows, in order; none unless the target reports row changes
 * @param readTable whether anything was read from the table, so that this is not a blind append
 */
public record FileChanges(
        List<WriteKind> kinds,
        List<NewFile> added,
        List<FileTask> removed,
        List<Mask> masked,
        List<RowChange> rowChanges,
        boolean readTable) {
    public FileChanges {
        kinds = List.copyOf(kinds);
        added = List.copyOf(added);
        removed = List.copyOf(removed);
        masked = List.copyOf(masked);
        rowChanges = List.copyOf(rowChanges);
    }

    /** Whether files were only rearranged, so that every row stays as it was. */
    public boolean isRearrangement() {
        return !kinds.isEmpty() && kinds.stream().allMatch(kind -> kind == WriteKind.OPTIMIZE);
    }

    /**
     * Rows to hide in one file.
     *
     * @param file a task of the base snapshot, or the one that {@link FileTarget#task} gave for an added file
     * @param positions only the newly deleted ones; {@code file.deletes().positions()} has the earlier ones
     */
    public record Mask(FileTask file, PositionSet positions) {}
}
