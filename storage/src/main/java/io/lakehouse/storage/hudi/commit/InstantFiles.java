package io.lakehouse.storage.hudi.commit;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.hudi.config.TableConfig;
import io.lakehouse.storage.hudi.timeline.Action;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.table.TablePlace;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Where the files of one pending instant of ours lie, and how to take them away. */
record InstantFiles(TablePlace place, TableConfig config, String time, String action) {
    static final Pattern OWNER = Pattern.compile("lakehouse-(\\d+)\\.writer");

    private static final String MARKER = ".marker.";

    /** Locked for as long as the instant's writer lives. */
    String owner() {
        return inTable(TableLock.DIRECTORY + "/lakehouse-" + time + ".writer");
    }

    String requested() {
        return inTable(onTimeline(time + "." + action + ".requested"));
    }

    String inflight() {
        return inTable(inflightPath());
    }

    String inflightPath() {
        return onTimeline(time + (action.equals(Action.COMMIT) ? "" : "." + action) + ".inflight");
    }

    String completedPath(String completion) {
        return onTimeline(time + "_" + completion + "." + action);
    }

    List<StoredObject> markerFiles() {
        return place.store().listRecursively(markers());
    }

    String marker(String path, String kind) {
        return Locations.child(markers(), path + MARKER + kind);
    }

    String inTable(String path) {
        return Locations.child(place.location(), path);
    }

    /** Deletes for good the files that the markers announce, but for those of the given paths. */
    void deleteDataExcept(Set<String> kept) {
        String markers = Locations.child(place.store().canonical(markers()), "");
        Set<String> directories = new TreeSet<>();
        for (StoredObject marker : place.store().listRecursively(markers)) {
            String name = marker.location().substring(markers.length());
            String path = name.substring(0, Math.max(0, name.lastIndexOf(MARKER)));
            if (Locations.name(path).contains("_" + time + ".") && !kept.contains(path)) {
                place.store().delete(inTable(path));
                directories.add(Locations.parent(inTable(path)));
            }
        }
        directories.forEach(place.store()::syncDirectory);
    }

    /** The instant goes last, since without it any file left over would one day count as archived. */
    void rollBack() {
        deleteDataExcept(Set.of());
        place.store().delete(inflight());
        place.store().delete(requested());
        place.store().syncDirectory(Locations.parent(requested()));
    }

    /** Makes a completed instant pending again. Only for the first of a table that never came to exist. */
    void withdraw(String completedFile) {
        place.store().delete(completedFile);
        place.store().syncDirectory(Locations.parent(completedFile));
    }

    /** Once the instant is completed or rolled back. */
    void tidy() {
        if (place.store().isDirectory(markers())) {
            place.store().deleteDirectory(markers());
        }
        place.store().delete(owner());
    }

    private String markers() {
        return inTable(TableConfig.DIRECTORY + "/.temp/" + time);
    }

    private String onTimeline(String name) {
        return config.timelineDirectory() + "/" + name;
    }

    /** Put-if-absent of a file that commits nothing. */
    static boolean createOnce(ObjectStore store, String location, byte[] content) {
        try {
            return store.putIfAbsent(location, content);
        } catch (LakehouseException e) {
            throw asUncommitted(e);
        }
    }

    /** Before the step that completes an instant, an unknown outcome is just a failure. */
    static LakehouseException asUncommitted(LakehouseException failure) {
        return failure.code() == ErrorCode.COMMIT_UNKNOWN
                ? new LakehouseException(ErrorCode.IO, String.valueOf(failure.getMessage()), failure)
                : failure;
    }
}
