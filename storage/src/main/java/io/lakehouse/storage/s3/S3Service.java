package io.lakehouse.storage.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.aws.AwsAccess;
import io.lakehouse.storage.aws.AwsProperties;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.Traffic;
import io.lakehouse.storage.io.VendedAccess;
import io.lakehouse.storage.remote.BlockCache;
import io.lakehouse.storage.remote.WaitingThreads;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** What the S3 stores of one connection share: clients, threads and counters. Thread-safe. */
public final class S3Service implements AutoCloseable {
    /** One for the JVM, emptied when its last user leaves. */
    private static final BlockCache CACHE =
            new BlockCache(Math.min(2L << 30, Runtime.getRuntime().maxMemory() / 8));

    private static final AtomicInteger CACHE_USERS = new AtomicInteger();

    private final AwsProperties properties;
    private final AwsAccess aws;
    private final String identity;
    private final Map<S3Endpoint.Address, S3Endpoint> endpoints = new HashMap<>();
    private final WaitingThreads transfers = new WaitingThreads("lakehouse-s3-transfer");
    private final WaitingThreads background = new WaitingThreads("lakehouse-s3-background");
    private final LongAdder requests = new LongAdder();
    private final LongAdder bytesRead = new LongAdder();
    private final LongAdder bytesWritten = new LongAdder();
    private volatile boolean closed;

    /** The caller closes {@code aws}, between {@link #stopCalls} and {@link #close}. */
    public S3Service(Map<String, String> properties, AwsAccess aws) {
        this.properties = new AwsProperties(properties);
        this.aws = aws;
        identity = digest("SHA-256", new TreeMap<>(properties).toString().getBytes(UTF_8), Integer.MAX_VALUE);
        CACHE_USERS.incrementAndGet();
    }

    /** Of the first {@code length} bytes at most, in Base64. */
    static String digest(String algorithm, byte[] bytes, int length) {
        try {
            MessageDigest digest = MessageDigest.getInstance(algorithm);
            digest.update(bytes, 0, Math.min(length, bytes.length));
            return Base64.getEncoder().encodeToString(digest.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new LakehouseException(ErrorCode.UNSUPPORTED, "This JVM lacks " + algorithm, e);
        }
    }

    public ObjectStore store(@Nullable VendedAccess vended) {
        return new S3ObjectStore(this, new S3Calls(this, vended));
    }

    public Traffic traffic() {
        return new Traffic(requests.sum(), bytesRead.sum(), bytesWritten.sum());
    }

    /** For tasks that may wait for transfers. */
    public Executor background() {
        return task -> {
            try {
                background.execute(task);
            } catch (RejectedExecutionException e) {
                // The connection is closed, and callers expect that a task may never start.
            }
        };
    }

    /** For tasks that make requests and wait for nothing else. */
    Executor transfers() {
        return transfers;
    }

    AwsProperties properties() {
        return properties;
    }

    AwsAccess aws() {
        return aws;
    }

    BlockCache cache() {
        return CACHE;
    }

    /** Equal for connections with equal options. Only they share cached bytes, so a cache grants no access. */
    String identity() {
        return identity;
    }

    synchronized S3Endpoint endpoint(S3Endpoint.Address address) {
        checkOpen();
        return endpoints.computeIfAbsent(address, unused -> new S3Endpoint(address, aws));
    }

    void checkOpen() {
        if (closed) {
            throw new LakehouseException(ErrorCode.CANCELLED, "The connection is closed");
        }
    }

    void countRequest() {
        requests.increment();
    }

    void countRead(long bytes) {
        bytesRead.add(bytes);
    }

    void countWritten(long bytes) {
        bytesWritten.add(bytes);
    }

    /**
     * Makes every further call fail at once, and waits a little for those under way. The HTTP client must stay open
     * until then, because it would never close a socket that finishes connecting after the client was closed.
     */
    public void stopCalls() {
        synchronized (this) {
            closed = true;
        }
        transfers.close();
        background.close();
    }

    @Override
    public void close() {
        stopCalls();
        synchronized (this) {
            endpoints.values().forEach(S3Endpoint::close);
        }
        if (CACHE_USERS.decrementAndGet() == 0) {
            CACHE.clear();
        }
    }
}
