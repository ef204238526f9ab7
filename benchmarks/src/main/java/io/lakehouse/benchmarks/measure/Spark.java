package io.lakehouse.benchmarks.measure;

import java.nio.file.Path;
import java.util.List;

/** Spark with Iceberg in a child JVM. It is found by reflection, as only the {@code interop} profile builds it. */
public final class Spark implements AutoCloseable {
    private static final String PEER_CLASS = "io.lakehouse.peer.SparkPeer";

    private final Object peer;

    public Spark(Path warehouse, Path scratch, int threads) throws ReflectiveOperationException {
        Class<?> type;
        try {
            type = Class.forName(PEER_CLASS);
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException("--spark needs a build with the Maven profile interop", e);
        }
        peer = type.getMethod("iceberg", Path.class, Path.class, int.class).invoke(null, warehouse, scratch, threads);
    }

    /** The rows of a statement, each as its values joined by tabs. */
    public List<?> sql(String statement) throws ReflectiveOperationException {
        return (List<?>) peer.getClass().getMethod("sql", String.class).invoke(peer, statement);
    }

    @Override
    public void close() throws ReflectiveOperationException {
        peer.getClass().getMethod("close").invoke(peer);
    }
}
