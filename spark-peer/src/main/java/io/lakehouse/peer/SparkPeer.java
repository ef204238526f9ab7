package io.lakehouse.peer;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A local Spark session in a JVM of its own, bound to the loopback address. Not thread-safe. */
public final class SparkPeer implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";
    private static final List<String> OPENED_PACKAGES = List.of(
            "java.io",
            "java.lang",
            "java.lang.invoke",
            "java.net",
            "java.nio",
            "java.util",
            "java.util.concurrent",
            "java.util.concurrent.atomic",
            "sun.nio.ch",
            "sun.util.calendar");

    private final Process process;
    private final Path log;
    private final DataOutputStream requests;
    private final DataInputStream replies;

    private SparkPeer(Process process, Path log) {
        this.process = process;
        this.log = log;
        this.requests = new DataOutputStream(process.getOutputStream());
        this.replies = new DataInputStream(process.getInputStream());
    }

    /** Spark with a directory warehouse of Iceberg tables as its default catalog, which is named {@code lake}. */
    public static SparkPeer iceberg(Path warehouse, Path scratch, int threads) throws IOException {
        Map<String, String> settings = Map.of(
                "spark.sql.extensions", "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions",
                "spark.sql.defaultCatalog", "lake",
                "spark.sql.catalog.lake", "org.apache.iceberg.spark.SparkCatalog",
                "spark.sql.catalog.lake.type", "hadoop",
                "spark.sql.catalog.lake.warehouse", warehouse.toString(),
                "spark.sql.catalog.lake.cache-enabled", "false");
        return start("iceberg", settings, scratch, threads);
    }

    /** Spark with Delta Lake. Statements name a table by its directory, as {@code delta.`/path`}. */
    public static SparkPeer delta(Path scratch, int threads) throws IOException {
        Map<String, String> settings = Map.of(
                "spark.sql.extensions",
                "io.delta.sql.DeltaSparkSessionExtension",
                "spark.sql.catalog.spark_catalog",
                "org.apache.spark.sql.delta.catalog.DeltaCatalog",
                "spark.databricks.delta.snapshotPartitions",
                Integer.toString(threads),
                "spark.sql.codegen.wholeStage",
                "false");
        return start("delta", settings, scratch, threads);
    }

    /** Spark with Hudi, whose tables are registered by location. Hudi's timeline server stays off. */
    public static SparkPeer hudi(Path scratch, int threads) throws IOException {
        return startHudi("hudi", scratch, threads);
    }

    /** As {@link #hudi}, with the release 1.1, whose tables have the version 9. */
    public static SparkPeer hudiOfVersion9(Path scratch, int threads) throws IOException {
        return startHudi("hudi-1.1", scratch, threads);
    }

    private static SparkPeer startHudi(String release, Path scratch, int threads) throws IOException {
        Map<String, String> settings = Map.of(
                "spark.sql.extensions", "org.apache.spark.sql.hudi.HoodieSparkSessionExtension",
                "spark.sql.catalog.spark_catalog", "org.apache.spark.sql.hudi.catalog.HoodieCatalog",
                "spark.serializer", "org.apache.spark.serializer.KryoSerializer",
                "spark.sql.filesourceTableRelationCacheSize", "0",
                "spark.hoodie.embed.timeline.server", "false");
        SparkPeer peer = start(release, settings, scratch, threads);
        peer.sql("SET hoodie.embed.timeline.server=false");
        return peer;
    }

    private static SparkPeer start(String format, Map<String, String> formatSettings, Path scratch, int threads)
            throws IOException {
        Map<String, String> settings = new TreeMap<>(formatSettings);
        settings.put("spark.master", "local[" + threads + "]");
        settings.put("spark.app.name", "lakehouse-peer");
        settings.put("spark.ui.enabled", "false");
        settings.put("spark.driver.host", LOOPBACK);
        settings.put("spark.driver.bindAddress", LOOPBACK);
        settings.put("spark.local.dir", scratch.toString());
        settings.put("spark.sql.shuffle.partitions", Integer.toString(threads));
        settings.put("spark.sql.session.timeZone", "UTC");
        settings.put("spark.sql.datetime.java8API.enabled", "true");

        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-Xmx4g", "-XX:+UseParallelGC", "-Duser.timezone=UTC", "-cp", classPath(format)));
        OPENED_PACKAGES.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
        settings.forEach((name, value) -> command.add("-D" + name + "=" + value));
        command.add(SparkPeer.class.getPackageName() + ".SparkWorker");

        Path log = Files.createDirectories(scratch).resolve("spark.log");
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(scratch.toFile()).redirectError(log.toFile());
        builder.environment()
                .putAll(Map.of("SPARK_LOCAL_IP", LOOPBACK, "AWS_EC2_METADATA_DISABLED", "true", "LC_ALL", "C.UTF-8"));
        return new SparkPeer(builder.start(), log);
    }

    /** These classes, and the jars that the build listed and copied beside them. */
    private static String classPath(String format) throws IOException {
        Path classes;
        try {
            classes = Path.of(SparkPeer.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (URISyntaxException e) {
            throw new IOException(e);
        }
        String spark =
                Files.readString(classes.resolveSibling("spark.classpath")).strip();
        List<String> entries = new ArrayList<>(List.of(classes.toString(), spark));
        for (String directory : format.startsWith("hudi") ? List.of(format, "hive") : List.of(format)) {
            entries.add(classes.resolveSibling("formats").resolve(directory) + File.separator + "*");
        }
        return String.join(File.pathSeparator, entries);
    }

    /** The rows of a statement, each as its values joined by tabs, with {@code NULL} for null. */
    public List<String> sql(String statement) {
        try {
            requests.writeBoolean(true);
            requests.writeUTF(statement);
            requests.flush();
            int count = replies.readInt();
            if (count == SparkWorker.FAILED) {
                throw new IllegalStateException("Spark failed on " + statement + "\n" + replies.readUTF());
            }
            List<String> rows = new ArrayList<>();
            while (rows.size() < count) {
                rows.add(replies.readUTF());
            }
            return rows;
        } catch (IOException e) {
            throw new UncheckedIOException("Spark has stopped; see " + log, e);
        }
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
