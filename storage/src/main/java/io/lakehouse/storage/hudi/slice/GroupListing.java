package io.lakehouse.storage.hudi.slice;

import io.lakehouse.storage.hudi.config.TableConfig;
import io.lakehouse.storage.hudi.timeline.GroupId;
import io.lakehouse.storage.io.Listing;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.table.TablePlace;
import io.lakehouse.storage.work.WorkContext;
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
        WorkContext listers = WorkContext.forCallsTo(place.store(), place.location());
        for (List<String> paths = List.of(""); !paths.isEmpty(); ) {
            List<Listing> listings = listers.map(
                    paths,
                    path -> place.store()
                            .list(path.isEmpty() ? place.location() : Locations.child(place.location(), path)));
            List<String> deeper = new ArrayList<>();
            for (int i = 0; i < paths.size(); i++) {
                collect(paths.get(i), listings.get(i), groups, deeper);
            }
            paths = deeper;
        }
        return groups;
    }

    private static void collect(
            String path, Listing listing, Map<GroupId, List<GroupFile>> groups, List<String> deeper) {
        if (!path.isEmpty() && listing.directories().contains(TableConfig.DIRECTORY)) {
            // Another table lies here.
            return;
        }
        for (StoredObject stored : listing.files()) {
            GroupFile.of(stored)
                    .ifPresent(file -> groups.computeIfAbsent(new GroupId(path, file.fileId()), id -> new ArrayList<>())
                            .add(file));
        }
        for (String directory : listing.directories()) {
            if (!directory.equals(TableConfig.DIRECTORY)) {
                deeper.add(path.isEmpty() ? directory : path + "/" + directory);
            }
        }
    }
}
