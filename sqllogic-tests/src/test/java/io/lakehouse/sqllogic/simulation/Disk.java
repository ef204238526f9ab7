package io.lakehouse.sqllogic.simulation;

import io.lakehouse.storage.io.Listing;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.StoredObject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A file system in memory that knows what was synced. A file's bytes are durable once the file is synced, and a name
 * that was added, replaced or removed once its directory is. Within one directory names become durable in order.
 */
final class Disk {
    private final NavigableMap<String, File> files;
    private final NavigableSet<String> directories;
    private final List<NameChange> unsyncedNames;

    /** The bytes never change, so copies of the disk share them. */
    @SuppressWarnings("ArrayRecordComponent")
    record File(byte[] content, Instant modified, boolean synced) {}

    private record NameChange(String location, @Nullable File before) {}

    Disk() {
        files = new TreeMap<>();
        directories = new TreeSet<>(Set.of("/"));
        unsyncedNames = new ArrayList<>();
    }

    Disk(Disk original) {
        files = new TreeMap<>(original.files);
        directories = new TreeSet<>(original.directories);
        unsyncedNames = new ArrayList<>(original.unsyncedNames);
    }

    @Nullable
    File file(String location) {
        return files.get(location);
    }

    boolean isDirectory(String location) {
        return directories.contains(location);
    }

    Listing list(String directory) {
        int start = directory.length() + 1;
        List<StoredObject> children = new ArrayList<>();
        below(directory).forEach((location, file) -> {
            if (location.indexOf('/', start) < 0) {
                children.add(describe(location, file));
            }
        });
        List<String> names = directoriesBelow(directory).stream()
                .filter(location -> location.indexOf('/', start) < 0)
                .map(Locations::name)
                .toList();
        return new Listing(children, names);
    }

    List<StoredObject> listRecursively(String directory) {
        List<StoredObject> found = new ArrayList<>();
        below(directory).forEach((location, file) -> found.add(describe(location, file)));
        return found;
    }

    static StoredObject describe(String location, File file) {
        return new StoredObject(location, file.content().length, file.modified());
    }

    /** Adds or replaces a name, and any directories that it needs. */
    void link(String location, File file) {
        createDirectory(Locations.parent(location));
        unsyncedNames.add(new NameChange(location, files.put(location, file)));
    }

    /** Changes the bytes under a name, unless the name has gone. */
    void rewrite(String location, File file) {
        files.replace(location, file);
    }

    void unlink(String location) {
        File before = files.remove(location);
        if (before != null) {
            unsyncedNames.add(new NameChange(location, before));
        }
    }

    void createDirectory(String directory) {
        if (!directories.contains(directory)) {
            createDirectory(Locations.parent(directory));
            directories.add(directory);
            sync(Locations.parent(directory));
        }
    }

    void deleteDirectory(String directory) {
        List.copyOf(below(directory).keySet()).forEach(this::unlink);
        directoriesBelow(directory).clear();
        directories.remove(directory);
    }

    /** Atomic and durable. */
    void moveDirectory(String source, String target) {
        createDirectory(target);
        for (String directory : List.copyOf(directoriesBelow(source))) {
            directories.add(target + directory.substring(source.length()));
        }
        new TreeMap<>(below(source))
                .forEach((location, file) -> files.put(target + location.substring(source.length()), file));
        unsyncedNames.replaceAll(change -> Locations.isInside(change.location(), source)
                ? new NameChange(target + change.location().substring(source.length()), change.before())
                : change);
        below(source).clear();
        directoriesBelow(source).clear();
        directories.remove(source);
        sync(Locations.parent(source));
    }

    /** Makes the directory's names durable, and with them the removal of its subdirectories. */
    void sync(String directory) {
        unsyncedNames.removeIf(change -> {
            String parent = Locations.parent(change.location());
            return parent.equals(directory) || (Locations.isInside(parent, directory) && !isDirectory(parent));
        });
    }

    void syncEverything() {
        unsyncedNames.clear();
    }

    /** Undoes the last few unsynced changes of each directory, and cuts short or blanks the files never synced. */
    void losePower(RandomGenerator random) {
        Set<String> settled = new HashSet<>();
        boolean losesAll = random.nextBoolean();
        while (!unsyncedNames.isEmpty()) {
            NameChange change = unsyncedNames.remove(unsyncedNames.size() - 1);
            String directory = Locations.parent(change.location());
            if (settled.contains(directory) || (!losesAll && random.nextInt(3) == 0)) {
                settled.add(directory);
            } else {
                undo(change);
            }
        }
        files.replaceAll((location, file) -> file.synced() ? file : torn(file, random));
    }

    private void undo(NameChange change) {
        if (change.before() == null) {
            files.remove(change.location());
            return;
        }
        files.put(change.location(), change.before());
        String directory = Locations.parent(change.location());
        while (directories.add(directory)) {
            directory = Locations.parent(directory);
        }
    }

    private static File torn(File file, RandomGenerator random) {
        byte[] half = Arrays.copyOf(file.content(), file.content().length / 2);
        return new File(
                random.nextBoolean() ? half : Arrays.copyOf(half, file.content().length), file.modified(), true);
    }

    /** Equal for disks that hold the same. */
    long fingerprint() {
        long hash = directories.hashCode();
        for (Map.Entry<String, File> entry : files.entrySet()) {
            hash = hash * 1_000_003
                    + Objects.hash(
                            entry.getKey(), Arrays.hashCode(entry.getValue().content()));
        }
        return hash;
    }

    /** The digit zero is the character after the slash. */
    private NavigableMap<String, File> below(String directory) {
        return files.subMap(directory + "/", true, directory + "0", false);
    }

    private NavigableSet<String> directoriesBelow(String directory) {
        return directories.subSet(directory + "/", true, directory + "0", false);
    }
}
