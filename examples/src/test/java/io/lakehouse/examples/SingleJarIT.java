package io.lakehouse.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;

/** Runs the tour and the examples from the single jar, in new JVMs that are given no flags. */
class SingleJarIT {
    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    private static final Path JAR = ROOT.resolve("jdbc-driver/target/lakehouse-jdbc.jar");
    private static final long MAX_JAR_BYTES = 70_000_000;

    @TempDir
    Path warehouse;

    @ParameterizedTest
    @ValueSource(ints = {17, 25})
    void theTourRunsTwiceInAnIsolatedClassLoader(int javaVersion) throws Exception {
        for (int run = 0; run < 2; run++) {
            String output = run(
                    javaVersion,
                    "target/test-classes",
                    IsolatedScript.class,
                    JAR.toString(),
                    "jdbc:lakehouse:" + warehouse,
                    "tour.sql");
            assertThat(output)
                    .contains("Oslo 2 162.00")
                    .containsPattern("manifests: 1 read, 1 skipped")
                    .containsSubsequence(
                            "1 2026-01-10 Oslo 240.00", "3 2026-02-14 Oslo 84.00", "2 2026-01-25 Lima 80.50");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {17, 25})
    void theExamplesRun(int javaVersion) throws Exception {
        String classPath = "target/classes" + File.pathSeparator + JAR;
        assertThat(run(javaVersion, classPath, EmbeddedExample.class, warehouse.toString()))
                .containsSubsequence("now: savings 70.00", "now: spending 130.00", "before: savings 100.00");
        assertThat(run(javaVersion, classPath, ArrowExample.class))
                .contains("inserted 10000", "odd squares [1, 9, 25]");
        assertThat(run(javaVersion, classPath, ChangeFeedExample.class))
                .containsSubsequence("first: apple 3, pear 4, plum 5", "then: apple 8, plum 5, quince 9");
    }

    @Test
    void theHostsLoggingIsUsedIfItHasAProvider() throws Exception {
        String withApi = String.join(File.pathSeparator, "target/classes", JAR.toString(), jarOf(LoggerFactory.class));
        assertThat(run(
                        17,
                        withApi,
                        EmbeddedExample.class,
                        warehouse.resolve("a").toString()))
                .doesNotContain("SLF4J", "Connected");
        Path settings = Files.createDirectory(warehouse.resolve("settings"));
        Files.writeString(
                settings.resolve("simplelogger.properties"), "org.slf4j.simpleLogger.log.io.lakehouse.jdbc=debug");
        String withProvider = String.join(File.pathSeparator, withApi, "target/logging/*", settings.toString());
        assertThat(run(
                        17,
                        withProvider,
                        EmbeddedExample.class,
                        warehouse.resolve("b").toString()))
                .contains("DEBUG io.lakehouse.jdbc.LakehouseConnection - Connected to jdbc:lakehouse:")
                .doesNotContain("SLF4J");
    }

    private static String jarOf(Class<?> member) throws URISyntaxException {
        return Path.of(member.getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI())
                .toString();
    }

    /** Uses the optional corpus of tables that other engines wrote. The expected row is Spark's. */
    @ParameterizedTest
    @ValueSource(strings = {"types_avro", "types_orc"})
    void otherDataFilesNeedNothingButTheJar(String corpusCase) throws Exception {
        Path shared = Path.of(System.getProperty(
                "lakehouse.shared", ROOT.resolveSibling("shared").toString()));
        Path corpus = shared.resolve("corpus/iceberg.tar.gz");
        Assumptions.assumeTrue(Files.exists(corpus), corpus + " is absent");
        try (TarArchiveInputStream tar =
                new TarArchiveInputStream(new GZIPInputStream(Files.newInputStream(corpus)), "UTF-8")) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                if (entry.isFile() && entry.getName().contains(corpusCase)) {
                    Path target = entry.resolveIn(warehouse);
                    Files.createDirectories(target.getParent());
                    Files.copy(tar, target);
                }
            }
        }
        Path script = Files.writeString(warehouse.resolve("query.sql"), "SELECT l, d9, dt FROM \"table\" WHERE id = 1");
        String url = "jdbc:lakehouse:" + warehouse.resolve("iceberg").resolve(corpusCase);
        assertThat(run(17, "target/test-classes", IsolatedScript.class, JAR.toString(), url, script.toString()))
                .contains("3000000000 12345.678 1969-07-23");
    }

    @Test
    void theJarIsSmallAndCannotClashWithAnApplicationsLibraries() throws IOException {
        List<String> kept = List.of(
                "io/lakehouse/",
                "org/apache/arrow/",
                "com/google/flatbuffers/",
                "com/github/luben/zstd/",
                "org/xerial/snappy/");
        assertThat(Files.size(JAR)).isLessThanOrEqualTo(MAX_JAR_BYTES);
        try (JarFile jar = new JarFile(JAR.toFile())) {
            assertThat(jar.stream().map(JarEntry::getName).filter(name -> name.endsWith(".class")))
                    .filteredOn(name -> kept.stream().noneMatch(name::startsWith))
                    .isEmpty();
        }
    }

    private static String run(int javaVersion, String classPath, Class<?> main, String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(Jdks.launcher(javaVersion)));
        command.addAll(List.of("-cp", classPath, main.getName()));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
