package io.lakehouse.sqllogic;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** Where the tests find files. */
public final class TestFiles {
    private TestFiles() {}

    public static Path projectRoot() {
        return Path.of(System.getProperty("lakehouse.root", ".."))
                .toAbsolutePath()
                .normalize();
    }

    /**
     * Optional test data that is not part of the project: under {@code -Dlakehouse.shared}, by default a folder named
     * {@code shared} beside the project. Skips the test if it is absent.
     */
    public static Path external(String name) {
        String folder = System.getProperty("lakehouse.shared");
        Path path = (folder == null ? projectRoot().resolveSibling("shared") : Path.of(folder)).resolve(name);
        assumeTrue(Files.exists(path), () -> path + " is absent");
        return path;
    }

    /** The files under a folder, at any depth, whose names end so. Sorted. */
    public static List<Path> find(Path folder, String suffix) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().endsWith(suffix))
                    .sorted()
                    .toList();
        }
    }

    public static void unpack(Path archive, Path folder) throws IOException {
        try (TarArchiveInputStream tar =
                new TarArchiveInputStream(new GZIPInputStream(Files.newInputStream(archive)), "UTF-8")) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                Path target = entry.resolveIn(folder);
                Files.createDirectories(entry.isDirectory() ? target : target.getParent());
                if (entry.isFile()) {
                    Files.copy(tar, target);
                    Files.setLastModifiedTime(target, entry.getLastModifiedTime());
                }
            }
        }
    }
}
