package io.lakehouse.storage.hudi.write;

import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.hudi.config.MetaColumns;
import io.lakehouse.storage.hudi.merge.MergeColumns;
import io.lakehouse.storage.hudi.scan.HudiSnapshot;
import io.lakehouse.storage.hudi.slice.FileSlice;
import io.lakehouse.storage.hudi.slice.GroupFile;
import io.lakehouse.storage.hudi.timeline.GroupId;
import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.Vector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Finds the file group of each changed key of one partition, and chooses groups for the new keys. */
final class KeyRouter {
    /** A base file below this size takes new keys, so that small inserts do not leave a file each. */
    private static final long SMALL_FILE_BYTES = 8 << 20;

    private static final int NEW_KEYS_PER_GROUP = 1 << 20;

    private final HudiSnapshot snapshot;
    private final MergeColumns columns;
    private final PartitionChanges changes;
    private final BitSet found = new BitSet();
    private final List<GroupChange> groups = new ArrayList<>();

    KeyRouter(HudiSnapshot snapshot, PartitionChanges changes) {
        this.snapshot = snapshot;
        this.columns = new MergeColumns(snapshot.shape());
        this.changes = changes;
    }

    /** Drops every row of a slice. */
    void clear(FileSlice slice) {
        GroupChange group = new GroupChange(slice, changes);
        group.isCleared = true;
        group.needsBaseFile = true;
        groups.add(group);
    }

    /** Looks for the keys among the rows of a slice. */
    void search(FileSlice slice) {
        GroupChange group = new GroupChange(slice, changes);
        groups.add(group);
        if (slice.logs().isEmpty() && !rangeHoldsAnyKey(slice.base().orElseThrow())) {
            return;
        }
        BytesVector newOrderings = changes.orderings();
        try (BatchReader rows = snapshot.read(slice, columns.fields())) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                BytesVector keys = columns.keys(batch);
                BytesVector orderings = columns.orderings(batch);
                for (int row = 0; row < batch.size(); row++) {
                    int key = changes.keys().find(keys, row);
                    if (key >= 0) {
                        int newRow = changes.newRow(key);
                        route(
                                group,
                                key,
                                newRow == PartitionChanges.NO_ROW
                                        ? 0
                                        : KeyEncoder.compare(newOrderings, newRow, orderings, row));
                    }
                }
            }
        }
    }

    /** {@code order} compares the new row's ordering value with that of the present row. */
    private void route(GroupChange group, int key, int order) {
        if (found.get(key)) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    snapshot.name() + " holds several rows with the key '" + changes.keyText(key)
                            + "', so they cannot be changed by key");
        }
        found.set(key);
        if (changes.newRow(key) == PartitionChanges.NO_ROW) {
            group.deleted.set(key);
        } else if (changes.isRemoved(key)) {
            group.updated.set(key);
            // In a log, an update that lowers the ordering value would lose to the row that it replaces.
            group.needsBaseFile |= order < 0;
        } else if (changes.isUpdated(key)) {
            throw changes.collision(key);
        } else if (order >= 0) {
            group.updated.set(key);
        }
    }

    private boolean rangeHoldsAnyKey(GroupFile base) {
        ColumnStatistics range;
        try (DataFileReader file = base.openBase(snapshot.store())) {
            range = file.statistics(List.of(MetaColumns.RECORD_KEY));
        }
        if (!(range.lower() instanceof String lower && range.upper() instanceof String upper)) {
            return true;
        }
        BytesVector bounds = (BytesVector) Vector.of(DataType.VARCHAR, List.of(lower, upper));
        BytesVector keys = changes.keys().keys();
        return IntStream.range(0, keys.size())
                .anyMatch(key ->
                        KeyEncoder.compare(keys, key, bounds, 0) >= 0 && KeyEncoder.compare(keys, key, bounds, 1) <= 0);
    }

    /** After every slice has been cleared or searched: the groups that change. */
    List<GroupChange> finish(Supplier<GroupId> newGroups) {
        BitSet newKeys = new BitSet();
        for (int key = found.nextClearBit(0); key < changes.keys().size(); key = found.nextClearBit(key + 1)) {
            if (changes.isRemoved(key)) {
                throw Damage.of("the row of " + snapshot.name() + " with the key '" + changes.keyText(key)
                        + "' is not in the partition that it names");
            }
            newKeys.set(key);
        }
        if (!newKeys.isEmpty()) {
            groups.forEach(group -> group.needsBaseFile = group.needsBaseFile || hidesAny(group.slice, newKeys));
            place(newKeys, newGroups);
        }
        return groups.stream().filter(group -> !group.isEmpty()).toList();
    }

    /**
     * Whether the base file still holds one of the keys, which a log has deleted. Hudi looks keys up in base files, and
     * would send a later upsert both there and to the key's new group.
     */
    private boolean hidesAny(FileSlice slice, BitSet newKeys) {
        if (slice.logs().isEmpty()
                || slice.base().filter(this::rangeHoldsAnyKey).isEmpty()) {
            return false;
        }
        try (BatchReader rows =
                snapshot.read(new FileSlice(slice.group(), slice.base(), List.of()), List.of(MetaColumns.RECORD_KEY))) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                BytesVector keys = columns.keys(batch);
                for (int row = 0; row < batch.size(); row++) {
                    int key = changes.keys().find(keys, row);
                    if (key >= 0 && newKeys.get(key)) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    /** New keys always go into base files, where Hudi's indexes can find them. */
    private void place(BitSet newKeys, Supplier<GroupId> newGroups) {
        Iterator<GroupChange> roomy = groups.stream()
                .filter(group -> group.isCleared
                        || (group.slice.length() < SMALL_FILE_BYTES
                                && (group.needsBaseFile || group.slice.logs().isEmpty())))
                .toList()
                .iterator();
        for (int key = newKeys.nextSetBit(0); key >= 0; ) {
            GroupChange group;
            if (roomy.hasNext()) {
                group = roomy.next();
            } else {
                group = new GroupChange(new FileSlice(newGroups.get(), Optional.empty(), List.of()), changes);
                groups.add(group);
            }
            group.needsBaseFile = true;
            for (int count = 0; count < NEW_KEYS_PER_GROUP && key >= 0; count++, key = newKeys.nextSetBit(key + 1)) {
                group.inserted.set(key);
            }
        }
    }
}
