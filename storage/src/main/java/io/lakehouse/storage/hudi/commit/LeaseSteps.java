package io.lakehouse.storage.hudi.commit;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.table.TablePlace;
import java.util.Arrays;
import java.util.Collection;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The numbered files that record who holds a table's {@link Lease}. Each is created by put-if-absent after its
 * predecessor, so of all who want to take a step exactly one does. Only the last step counts.
 */
final class LeaseSteps {
    /** Old steps are deleted once there are more than these. */
    private static final int STEPS_KEPT = 8;

    private final ObjectStore store;
    private final String directory;

    LeaseSteps(TablePlace place) {
        this.store = place.store();
        this.directory = Locations.child(place.location(), TableLock.DIRECTORY + "/lakehouse-lease");
    }

    /** By number. */
    NavigableMap<Long, StoredObject> list() {
        NavigableMap<Long, StoredObject> steps = new TreeMap<>();
        for (StoredObject file : store.list(directory).files()) {
            if (file.name().matches("\\d{18}")) {
                steps.put(Long.valueOf(file.name()), file);
            }
        }
        return steps;
    }

    /** Empty if the step has been deleted, or was never taken. */
    Optional<byte[]> read(long step) {
        try {
            return Optional.of(store.readAll(location(step)));
        } catch (LakehouseException e) {
            if (e.code() == ErrorCode.FILE_NOT_FOUND) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** Whether the step has this content now. Fails with {@code COMMIT_UNKNOWN} if it may yet get it. */
    boolean put(long step, byte[] content) {
        try {
            return store.putIfAbsent(location(step), content);
        } catch (LakehouseException e) {
            if (e.code() != ErrorCode.COMMIT_UNKNOWN) {
                throw e;
            }
            try {
                return Arrays.equals(read(step).orElseThrow(() -> e), content);
            } catch (LakehouseException stillUnknown) {
                throw e;
            }
        }
    }

    /** A slow writer can create a step that was taken and deleted long ago, so creating it does not prove this. */
    boolean isLast(long step) {
        NavigableMap<Long, StoredObject> steps = list();
        return !steps.isEmpty() && steps.lastKey() == step;
    }

    /** Takes steps that a later one has followed. */
    void deleteIfMany(Collection<StoredObject> steps) {
        if (steps.size() > STEPS_KEPT) {
            store.deleteAll(steps.stream().map(StoredObject::location).toList());
        }
    }

    private String location(long step) {
        return Locations.child(directory, String.format(Locale.ROOT, "%018d", step));
    }
}
