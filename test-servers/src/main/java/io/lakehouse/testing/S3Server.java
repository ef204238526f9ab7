package io.lakehouse.testing;

import static java.util.stream.Collectors.joining;

import java.io.ByteArrayInputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.UUID;
import org.gaul.s3proxy.BlobStores;
import org.gaul.s3proxy.S3Proxy;
import org.gaul.s3proxy.auth.AuthenticationType;
import org.gaul.s3proxy.blobstore.BlobStore;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;

/** S3Proxy on a free port of 127.0.0.1. It checks signatures, and its {@code If-None-Match} is atomic. */
public final class S3Server implements AutoCloseable {
    public static final String ACCESS_KEY = "dummy-access-key";
    public static final String SECRET_KEY = "dummy-secret-key";
    public static final String REGION = "us-east-1";

    private final BlobStore blobs;
    private final S3Proxy proxy;

    private S3Server(BlobStore blobs) {
        this.blobs = blobs;
        proxy = S3Proxy.builder()
                .blobStore(blobs)
                .endpoint(URI.create("http://127.0.0.1:0"))
                .awsAuthentication(AuthenticationType.AWS_V2_OR_V4, ACCESS_KEY, SECRET_KEY)
                .ignoreUnknownHeaders(true)
                .stopTimeout(0)
                .build();
        try {
            proxy.start();
        } catch (Exception e) {
            throw new IllegalStateException("S3Proxy did not start", e);
        }
    }

    /** Keeps its objects in memory. */
    public static S3Server start() {
        return new S3Server(BlobStores.create("transient", new Properties()));
    }

    /** Keeps each bucket as a subdirectory. */
    public static S3Server startOn(Path directory) {
        Properties properties = new Properties();
        properties.setProperty("jclouds.filesystem.basedir", directory.toString());
        return new S3Server(BlobStores.create("filesystem", properties));
    }

    public URI endpoint() {
        return URI.create("http://127.0.0.1:" + proxy.getPort());
    }

    /** Creates an empty bucket, and gives its name. */
    public String newBucket() {
        String name = "bucket-" + UUID.randomUUID();
        blobs.createContainer(name);
        return name;
    }

    /** Stores an object without a request. */
    public void put(String bucket, String key, byte[] content) {
        PutObjectRequest request = PutObjectRequest.builder()
                .bucket(bucket)
                .key(key)
                .contentLength((long) content.length)
                .build();
        blobs.putBlob(request, new ByteArrayInputStream(content));
    }

    /** The uploads in parts that were neither completed nor aborted. */
    public int unfinishedUploads(String bucket) {
        return blobs.listMultipartUploads(bucket).size();
    }

    /** The options that reach this server, under Iceberg's names. The caller may change the map. */
    public Map<String, String> options() {
        return optionsFor(endpoint());
    }

    /** As {@link #options}, for a proxy in front of a server. */
    public static Map<String, String> optionsFor(URI endpoint) {
        return new TreeMap<>(Map.of(
                "s3.endpoint", endpoint.toString(),
                "s3.path-style-access", "true",
                "s3.access-key-id", ACCESS_KEY,
                "s3.secret-access-key", SECRET_KEY,
                "client.region", REGION));
    }

    /** {@link #options} as a URL's query string, without the {@code ?}. */
    public String urlOptions() {
        return asQuery(options());
    }

    public static String asQuery(Map<String, String> options) {
        return options.entrySet().stream()
                .map(option -> option.getKey() + "=" + option.getValue())
                .collect(joining("&"));
    }

    @Override
    public void close() {
        try {
            proxy.stop();
        } catch (Exception e) {
            throw new IllegalStateException("S3Proxy did not stop", e);
        }
    }
}
