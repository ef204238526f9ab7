package io.lakehouse.storage.hudi.write;

import io.lakehouse.storage.hudi.slice.FileSlice;
import java.util.BitSet;

/** What one statement does to one file group. The sets hold key numbers of its partition's changes. */
final class GroupChange {
    final FileSlice slice;
    final PartitionChanges changes;
    final BitSet inserted = new BitSet();
    final BitSet updated = new BitSet();
    final BitSet deleted = new BitSet();

    /** Whether a log could not express the change. */
    boolean needsBaseFile;

    /** Whether all the present rows go. */
    boolean isCleared;

    /** A new file group has a slice without files. */
    GroupChange(FileSlice slice, PartitionChanges changes) {
        this.slice = slice;
        this.changes = changes;
    }

    boolean isEmpty() {
        return !needsBaseFile && updated.isEmpty() && deleted.isEmpty();
    }
}
