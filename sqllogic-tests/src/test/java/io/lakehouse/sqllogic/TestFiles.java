package io.lakehouse.sqllogic;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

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
}
