package io.lakehouse.storage.io;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The direct children of a directory, each list sorted by name.
 *
 * @param directories bare names, without the parent's location
 */
public record Listing(List<StoredObject> files, List<String> directories) {
    public boolean isEmpty() {
        return files.isEmpty() && directories.isEmpty();
    }

    public int size() {
        return files.size() + directories.size();
    }

    /** The part that {@link ObjectStore#listAfter} gives. */
    public Listing after(String after, int limit) {
        Set<String> kept = Stream.concat(
                        files.stream().map(StoredObject::name),
                        directories.stream().map(name -> name + "/"))
                .filter(name -> name.compareTo(after) > 0)
                .sorted()
                .limit(limit)
                .collect(toSet());
        return new Listing(
                files.stream().filter(file -> kept.contains(file.name())).toList(),
                directories.stream().filter(name -> kept.contains(name + "/")).toList());
    }
}
