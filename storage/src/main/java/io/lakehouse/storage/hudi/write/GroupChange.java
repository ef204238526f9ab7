package io.lakehouse.storage.hudi.write;

import io.lakehouse.storage.bitmap.PositionSet;
import io.lakehouse.storage.hudi.config.TableShape;
import io.lakehouse.storage.hudi.slice.FileSlice;
import org.roaringbitmap.RoaringBitmap;

/** What one statement does to one file group. The sets hold key numbers of its partition's changes. */
final class GroupChange {
    final FileSlice slice;
    final PartitionChanges changes;
    final RoaringBitmap inserted = new RoaringBitmap();
    final RoaringBitmap updated = new RoaringBitmap();
    final RoaringBitmap deleted = new RoaringBitmap();

    /** Where the base file has the rows that are updated or deleted. */
    final PositionSet displaced = new PositionSet();

    /** The keys that have a live row here, changed or not. */
    final RoaringBitmap found = new RoaringBitmap();

    /** The keys that a log has deleted, but that the base file still holds. */
    final RoaringBitmap buried = new RoaringBitmap();

    /** Whether a log could not express the change. */
    boolean needsBaseFile;

    /** Whether all the present rows go. */
    boolean isCleared;

    /** A new file group has a slice without files. */
    GroupChange(FileSlice slice, PartitionChanges changes) {
        this.slice = slice;
        this.changes = changes;
    }

    /** A new base file with the same rows. */
    static GroupChange rewriting(FileSlice slice, TableShape shape) {
        GroupChange change = new GroupChange(slice, new PartitionChanges(shape, 0));
        change.needsBaseFile = true;
        return change;
    }

    boolean isEmpty() {
        return !needsBaseFile && updated.isEmpty() && deleted.isEmpty();
    }
}
