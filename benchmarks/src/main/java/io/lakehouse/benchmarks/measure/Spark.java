package io.lakehouse.benchmarks.measure;

import java.nio.file.Path;
import java.util.List;

/** Spark in a child JVM. It is found by reflection, as only the {@code interop} profile builds it. */
public final class Spark implements AutoCloseable {
    private static final String PEER_CLASS = "io.lakehouse.peer.SparkPeer";

    private final Object peer;

    private Spark(Object peer) {
        this.peer = peer;
    }

    /** With a directory warehouse as its default catalog. */
    public static Spark iceberg(Path warehouse, Path scratch, int threads) throws ReflectiveOperationException {
        return new Spark(peerClass()
                .getMethod("iceberg", Path.class, Path.class, int.class)
                .invoke(null, warehouse, scratch, threads));
    }

    /** With Spark's code generation on, as it is by default; the tests' peer does without. */
    public static Spark delta(Path scratch, int threads) throws ReflectiveOperationException {
        Spark spark = start("delta", scratch, threads);
        spark.sql("SET spark.sql.codegen.wholeStage=true");
        return spark;
    }

    public static Spark hudi(Path scratch, int threads) throws ReflectiveOperationException {
        return start("hudi", scratch, threads);
    }

    private static Spark start(String format, Path scratch, int threads) throws ReflectiveOperationException {
        return new Spark(peerClass().getMethod(format, Path.class, int.class).invoke(null, scratch, threads));
    }

    private static Class<?> peerClass() {
        try {
            return Class.forName(PEER_CLASS);
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException("--spark needs a build with the Maven profile interop", e);
        }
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
