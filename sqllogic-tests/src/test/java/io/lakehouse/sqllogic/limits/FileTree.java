package io.lakehouse.sqllogic.limits;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Describes folders, so that any change to them shows. */
final class FileTree {
    private FileTree() {}

    /** Each path with its size and time. A directory's time also reveals a file that came and went. */
    static List<String> describe(Path folder, Predicate<Path> wanted) throws IOException {
        List<String> entries = new ArrayList<>();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.filter(wanted).sorted().toList()) {
                BasicFileAttributes file =
                        Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
                entries.add(path + " " + file.size() + " " + file.lastModifiedTime());
            }
        }
        return entries;
    }
}
