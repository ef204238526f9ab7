package io.lakehouse.storage.io;

import java.io.File;
import java.nio.file.Path;

/** Builds and splits locations as plain text. */
public final class Locations {
    private Locations() {}

    /** The absolute location of a local path. */
    public static String of(Path path) {
        return path.toAbsolutePath().normalize().toString().replace(File.separatorChar, '/');
    }

    public static String child(String directory, String name) {
        return directory.endsWith("/") ? directory + name : directory + "/" + name;
    }

    /** The last segment. */
    public static String name(String location) {
        return location.substring(location.lastIndexOf('/') + 1);
    }

    /** Everything before the last segment. */
    public static String parent(String location) {
        int slash = location.lastIndexOf('/');
        return slash == 0 ? "/" : location.substring(0, Math.max(slash, 0));
    }

    /** Whether the location lies below the directory. Both must be {@linkplain ObjectStore#canonical canonical}. */
    public static boolean isInside(String location, String directory) {
        return location.startsWith(child(directory, ""));
    }
}
