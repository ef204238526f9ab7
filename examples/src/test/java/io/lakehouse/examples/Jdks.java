package io.lakehouse.examples;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** This JDK and those installed beside it. */
final class Jdks {
    private Jdks() {}

    /** The path of {@code java}. Skips the test if no JDK has the version. */
    static String launcher(int version) throws IOException {
        Pattern wanted = Pattern.compile("JAVA_VERSION=\"" + version + "\\b");
        try (Stream<Path> homes =
                Files.list(Path.of(System.getProperty("java.home")).getParent())) {
            for (Path home : homes.sorted().toList()) {
                Path release = home.resolve("release");
                if (Files.isRegularFile(release)
                        && wanted.matcher(Files.readString(release)).find()) {
                    return home.resolve("bin/java").toString();
                }
            }
        }
        return Assumptions.abort("No JDK " + version + " is installed");
    }
}
