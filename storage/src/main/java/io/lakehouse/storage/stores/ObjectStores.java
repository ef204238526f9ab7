package io.lakehouse.storage.stores;

import io.lakehouse.storage.aws.AwsAccess;
import io.lakehouse.storage.aws.AwsProperties;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.ForwardingStore;
import io.lakehouse.storage.io.LocalObjectStore;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.Traffic;
import io.lakehouse.storage.io.VendedAccess;
import io.lakehouse.storage.s3.S3Service;
import io.lakehouse.storage.work.Checkpoints;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The stores of one connection. Thread-safe. Nothing of the AWS SDK is loaded, and no thread or socket is opened, until
 * a bucket is used; closing ends them all.
 */
public final class ObjectStores implements AutoCloseable {
    private static final Pattern IN_BUCKET = Pattern.compile("(?i)(?:s3[an]?|gs)://");
    private static final ObjectStore LOCAL = new LocalObjectStore();

    private final Map<String, String> properties;
    private final ObjectStore store = new Router(null);
    private @Nullable AwsAccess aws;
    private volatile @Nullable S3Service s3;
    private boolean closed;

    /** Takes the properties that {@link AwsProperties} names, and ignores others. */
    public ObjectStores(Map<String, String> properties) {
        this.properties = Map.copyOf(properties);
    }

    public static boolean isInBucket(String location) {
        return !location.startsWith("/") && IN_BUCKET.matcher(location).lookingAt();
    }

    /** The connection's options that have a value, secrets among them. */
    public Map<String, String> properties() {
        Map<String, String> given = new HashMap<>(properties);
        given.values().removeIf(String::isEmpty);
        return given;
    }

    /** Reaches local paths and buckets alike. */
    public ObjectStore store() {
        return store;
    }

    /** As {@link #store()}, with what a catalog gives for one table. Cheap, and needs no closing of its own. */
    public ObjectStore store(VendedAccess vended) {
        return new Router(vended);
    }

    /** For other AWS services. Loads the SDK. */
    public synchronized AwsAccess aws() {
        if (closed) {
            throw new LakehouseException(ErrorCode.CANCELLED, "The connection is closed");
        }
        if (aws == null) {
            aws = new AwsAccess(new AwsProperties(properties));
        }
        return aws;
    }

    private synchronized S3Service s3() {
        S3Service service = s3;
        if (service == null) {
            service = new S3Service(properties, aws());
            s3 = service;
        }
        return service;
    }

    /** Waits for the threads again after closing the sockets, since only that ends a read from a silent store. */
    @Override
    public void close() {
        AwsAccess access;
        synchronized (this) {
            access = closed ? null : aws;
            closed = true;
        }
        if (access == null) {
            return;
        }
        try (S3Service service = s3) {
            if (service != null) {
                service.stopCalls();
            }
            access.close();
        }
    }

    private final class Router extends ForwardingStore {
        private final @Nullable VendedAccess vended;
        private @Nullable ObjectStore buckets;

        Router(@Nullable VendedAccess vended) {
            this.vended = vended;
        }

        @Override
        protected ObjectStore storeFor(String location) {
            Checkpoints.pass();
            return isInBucket(location) ? buckets() : LOCAL;
        }

        private synchronized ObjectStore buckets() {
            if (buckets == null) {
                buckets = s3().store(vended);
            }
            return buckets;
        }

        @Override
        public Executor background() {
            return task -> s3().background().execute(task);
        }

        @Override
        public Traffic traffic() {
            S3Service service = s3;
            return service == null ? Traffic.NONE : service.traffic();
        }
    }
}
