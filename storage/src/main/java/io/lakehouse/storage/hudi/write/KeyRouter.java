package io.lakehouse.storage.hudi.write;

import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.hudi.key.WantedKeys;
import io.lakehouse.storage.hudi.merge.SliceMerge;
import io.lakehouse.storage.hudi.scan.HudiSnapshot;
import io.lakehouse.storage.hudi.slice.FileSlice;
import io.lakehouse.storage.hudi.timeline.GroupId;
import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.work.WorkContext;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.roaringbitmap.RoaringBitmap;

/** Finds the file group of each changed key of one partition, and chooses groups for the new keys. */
final class KeyRouter {
    /** A base file below this size takes new keys, so that small inserts do not leave a file each. */
    private static final long SMALL_FILE_BYTES = 2 << 20;

    private final HudiSnapshot snapshot;
    private final PartitionChanges changes;
    private final WantedKeys wanted;
    private final List<GroupChange> groups;

    /** Takes the slices of the partition. */
    KeyRouter(HudiSnapshot snapshot, PartitionChanges changes, List<FileSlice> slices) {
        this.snapshot = snapshot;
        this.changes = changes;
        this.wanted = new WantedKeys(changes.keys());
        this.groups = new ArrayList<>(
                slices.stream().map(slice -> new GroupChange(slice, changes)).toList());
    }

    /** The look-ups to run before {@link #finish}, one for each file group in doubt. They may run side by side. */
    List<Runnable> searches(Predicate<GroupId> mightHoldKeys, WorkContext context) {
        return groups.stream()
                .filter(group -> !changes.onlyAppends() && mightHoldKeys.test(group.slice.group()))
                .<Runnable>map(group -> () -> search(group, context))
                .toList();
    }

    private void search(GroupChange group, WorkContext context) {
        BytesVector newOrderings = changes.orderings();
        SliceMerge.KeyVisitor visitor = new SliceMerge.KeyVisitor() {
            @Override
            public void live(int key, long position, BytesVector orderings, int index) {
                int newRow = changes.newRow(key);
                int order = newRow == PartitionChanges.NO_ROW
                        ? 0
                        : KeyEncoder.compare(newOrderings, newRow, orderings, index);
                if (route(group, key, order) && position >= 0) {
                    group.displaced.add(position);
                }
            }

            @Override
            public void deleted(int key) {
                group.buried.add(key);
            }
        };
        snapshot.merge(group.slice).find(wanted, visitor, context);
    }

    /** Returns whether the present row goes. {@code order} compares the new row's ordering value with that one's. */
    private boolean route(GroupChange group, int key, int order) {
        if (!group.found.checkedAdd(key)) {
            throw repeated(key);
        }
        if (changes.newRow(key) == PartitionChanges.NO_ROW) {
            group.deleted.add(key);
        } else if (changes.isRemoved(key)) {
            group.updated.add(key);
            // In a log, an update that lowers the ordering value would lose to the row that it replaces.
            group.needsBaseFile |= order < 0;
        } else if (changes.isUpdated(key)) {
            throw changes.collision(key);
        } else if (order >= 0) {
            group.updated.add(key);
        } else {
            return false;
        }
        return true;
    }

    private LakehouseException repeated(int key) {
        return new LakehouseException(
                ErrorCode.UNSUPPORTED,
                snapshot.name() + " holds several rows with the key '" + changes.keyText(key)
                        + "', so they cannot be changed by key");
    }

    /**
     * The groups that change.
     *
     * @param mayGrow whether a small group that would not be rewritten otherwise may take new keys
     */
    List<GroupChange> finish(Predicate<GroupId> mayGrow, Supplier<GroupId> newGroups) {
        RoaringBitmap newKeys = RoaringBitmap.bitmapOfRange(0, changes.keys().size());
        for (GroupChange group : groups) {
            if (!newKeys.contains(group.found)) {
                throw repeated(RoaringBitmap.andNot(group.found, newKeys).first());
            }
            newKeys.andNot(group.found);
        }
        int[] keys = newKeys.toArray();
        for (int key : keys) {
            if (changes.isRemoved(key)) {
                throw Damage.of("the row of " + snapshot.name() + " with the key '" + changes.keyText(key)
                        + "' is not in the partition that it names");
            }
        }
        // Hudi looks keys up in base files, and would send a later upsert both there and to the key's new group.
        groups.forEach(group -> group.needsBaseFile |= RoaringBitmap.intersects(group.buried, newKeys));
        if (keys.length > 0) {
            place(keys, mayGrow, newGroups);
        }
        return groups.stream().filter(group -> !group.isEmpty()).toList();
    }

    /** New keys always go into base files, where Hudi's indexes can find them. */
    private void place(int[] keys, Predicate<GroupId> mayGrow, Supplier<GroupId> newGroups) {
        Iterator<GroupChange> roomy = groups.stream()
                .filter(group -> group.slice.length() < SMALL_FILE_BYTES
                        && (group.needsBaseFile || (group.slice.logs().isEmpty() && mayGrow.test(group.slice.group()))))
                .toList()
                .iterator();
        int shares = 1 + (keys.length - 1) / BaseFileWriter.MAX_ROWS;
        for (long share = 0; share < shares; share++) {
            GroupChange group;
            if (roomy.hasNext()) {
                group = roomy.next();
            } else {
                group = new GroupChange(FileSlice.empty(newGroups.get()), changes);
                groups.add(group);
            }
            group.needsBaseFile = true;
            int from = (int) (keys.length * share / shares);
            group.inserted.addN(keys, from, (int) (keys.length * (share + 1) / shares) - from);
        }
    }
}
