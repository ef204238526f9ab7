package io.lakehouse.benchmarks.measure;

import java.nio.file.Path;
import java.util.List;

/** A Spark Connect server in a child JVM. It is found by reflection, as only the {@code interop} profile builds it. */
public final class SparkServer implements AutoCloseable {
    private static final String SERVER_CLASS = "io.lakehouse.server.ConnectServer";

    private final Object server;

    public SparkServer(Path scratch, int threads) throws ReflectiveOperationException {
        server = Class.forName(SERVER_CLASS)
                .getMethod("start", Path.class, int.class, List.class)
                .invoke(null, scratch, threads, List.of());
    }

    public String address() throws ReflectiveOperationException {
        return (String) server.getClass().getMethod("address").invoke(server);
    }

    @Override
    public void close() throws ReflectiveOperationException {
        server.getClass().getMethod("close").invoke(server);
    }
}
