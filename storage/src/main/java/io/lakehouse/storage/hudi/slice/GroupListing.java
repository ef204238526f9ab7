package io.lakehouse.storage.hudi.slice;

import io.lakehouse.storage.hudi.config.TableConfig;
import io.lakehouse.storage.hudi.timeline.GroupId;
import io.lakehouse.storage.io.Listing;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.table.TablePlace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Lists the files of every file group, committed or not. */
public final class GroupListing {
    /** Marks a directory as a partition. It may have a file format's extension. */
    public static final String PARTITION_MARKER = ".hoodie_partition_metadata";

    private GroupListing() {}

    public static NavigableMap<GroupId, List<GroupFile>> of(TablePlace place) {
        NavigableMap<GroupId, List<GroupFile>> groups = new TreeMap<>();
        collect(place, "", groups);
        return groups;
    }

    private static void collect(TablePlace place, String path, Map<GroupId, List<GroupFile>> groups) {
        Listing listing =
                place.store().list(path.isEmpty() ? place.location() : Locations.child(place.location(), path));
        for (StoredObject stored : listing.files()) {
            GroupFile.of(stored)
                    .ifPresent(file -> groups.computeIfAbsent(new GroupId(path, file.fileId()), id -> new ArrayList<>())
                            .add(file));
        }
        for (String directory : listing.directories()) {
            if (directory.equals(TableConfig.DIRECTORY)) {
                if (!path.isEmpty()) {
                    // Another table lies here.
                    groups.keySet().removeIf(id -> Locations.isInside(id.partition() + "/", path));
                    return;
                }
            } else {
                collect(place, path.isEmpty() ? directory : path + "/" + directory, groups);
            }
        }
    }
}
