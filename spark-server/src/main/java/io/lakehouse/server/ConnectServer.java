package io.lakehouse.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Spark with Iceberg and Delta in a JVM of its own, which listens on the loopback address only. */
public final class ConnectServer implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";
    private static final int POLL_MILLIS = 100;

    private final Process process;
    private final int port;
    private final Path log;

    private ConnectServer(Process process, int port, Path log) {
        this.process = process;
        this.port = port;
        this.log = log;
    }

    /** Returns once the server listens. The JVM flags may include settings, as {@code -Dspark..}. */
    public static ConnectServer start(Path scratch, int threads, List<String> flags)
            throws IOException, InterruptedException {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-Xmx4g", "-XX:+UseParallelGC", "-cp", classPath()));
        for (String name : List.of("java.lang", "java.nio", "java.util", "sun.nio.ch", "sun.util.calendar")) {
            command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED");
        }
        settings(scratch, threads, port).forEach((name, value) -> command.add("-D" + name + "=" + value));
        command.addAll(flags);
        command.add("org.apache.spark.sql.connect.service.SparkConnectServer");

        Path log = Files.createDirectories(scratch).resolve("spark.log");
        ProcessBuilder builder = new ProcessBuilder(command).directory(scratch.toFile());
        builder.redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment()
                .putAll(Map.of("SPARK_LOCAL_IP", LOOPBACK, "AWS_EC2_METADATA_DISABLED", "true", "LC_ALL", "C.UTF-8"));
        ConnectServer server = new ConnectServer(builder.start(), port, log);
        Runtime.getRuntime().addShutdownHook(new Thread(server.process::destroyForcibly));
        while (!server.log().contains("Spark Connect server started")) {
            if (server.process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                throw new IOException("Spark did not start:\n" + server.log());
            }
        }
        return server;
    }

    private static Map<String, String> settings(Path scratch, int threads, int port) {
        Map<String, String> settings = new LinkedHashMap<>();
        settings.put("spark.master", "local[" + threads + "]");
        settings.put("spark.app.name", "lakehouse-server");
        settings.put("spark.ui.enabled", "false");
        settings.put("spark.driver.host", LOOPBACK);
        settings.put("spark.driver.bindAddress", LOOPBACK);
        settings.put("spark.connect.grpc.binding.address", LOOPBACK);
        settings.put("spark.connect.grpc.binding.port", Integer.toString(port));
        settings.put("spark.local.dir", scratch.toString());
        settings.put("spark.sql.shuffle.partitions", Integer.toString(threads));
        settings.put("spark.databricks.delta.snapshotPartitions", Integer.toString(threads));
        settings.put(
                "spark.sql.extensions",
                "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions,io.delta.sql.DeltaSparkSessionExtension");
        settings.put("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog");
        return settings;
    }

    /** The jars that the build listed beside these classes. */
    private static String classPath() throws IOException {
        try {
            Path classes = Path.of(ConnectServer.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            return Files.readString(classes.resolveSibling("spark.classpath")).strip();
        } catch (URISyntaxException e) {
            throw new IOException(e);
        }
    }

    /** The value for {@code spark.remote}. */
    public String address() {
        return "sc://" + LOOPBACK + ":" + port;
    }

    /** All that it has printed. */
    public String log() throws IOException {
        return new String(Files.readAllBytes(log), UTF_8);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
