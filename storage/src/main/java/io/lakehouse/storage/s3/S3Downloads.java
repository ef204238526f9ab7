package io.lakehouse.storage.s3;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.InputFile;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.remote.BlockCache;
import io.lakehouse.storage.remote.CachedInputFile;
import io.lakehouse.storage.remote.RangeSource;
import io.lakehouse.storage.remote.RemoteFile;
import java.io.EOFException;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.sync.ResponseTransformer;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Reads objects, whole or by ranges. Every length is checked, and no file is pieced together from two contents. */
final class S3Downloads {
    /** Holds most footers with their page indexes, and all of a small file. */
    private static final int TAIL_BYTES = 4 * RemoteFile.BLOCK_BYTES;

    private static final int MAX_ARRAY_BYTES = Integer.MAX_VALUE - 8;
    private static final Pattern CONTENT_RANGE = Pattern.compile("bytes (\\d{1,18})-(\\d{1,18})/(\\d{1,18})");

    private final S3Service service;
    private final S3Calls calls;
    private final BlockCache cache;
    private final Map<String, Object> openings = new ConcurrentHashMap<>();

    /** Some bytes of an object, and what the reply said of the whole. */
    record Download(StoredObject object, Map<String, String> metadata, byte[] bytes) {}

    S3Downloads(S3Service service, S3Calls calls) {
        this.service = service;
        this.calls = calls;
        cache = service.cache();
    }

    /** An ETag without its quotes, which listings of some stores leave out. */
    static String versionOf(@Nullable String tag) {
        return tag == null ? "" : tag.replace("\"", "");
    }

    /** Uses a GET, because the reply to a HEAD has no body to tell a missing bucket or a wrong key by. */
    Optional<StoredObject> stat(S3Location location) {
        return location.key().isEmpty()
                ? Optional.empty()
                : find(location, "bytes=0-0").map(Download::object);
    }

    Optional<Download> find(S3Location location, @Nullable String range) {
        try {
            return Optional.of(download(location, range));
        } catch (LakehouseException e) {
            if (e.code() != ErrorCode.FILE_NOT_FOUND) {
                throw e;
            }
            return Optional.empty();
        }
    }

    byte[] readAll(S3Location location) {
        Download whole = download(location, null);
        keep(location, whole.object(), whole.bytes());
        return whole.bytes();
    }

    byte[] readAll(S3Location location, String version) {
        Optional<RemoteFile> known = cache.find(cacheName(location), version);
        if (known.isEmpty() || known.get().length() > MAX_ARRAY_BYTES) {
            return readAll(location);
        }
        byte[] content = new byte[(int) known.get().length()];
        try (InputFile file = open(location, known.get())) {
            file.readFully(0, content, 0, content.length);
        }
        return content;
    }

    InputFile open(S3Location location, String version) {
        return open(location, version.isEmpty() ? fetchTail(location) : findVersion(location, version));
    }

    /** Of the splits that open one file at the same time, only the first asks the store. */
    private RemoteFile findVersion(S3Location location, String version) {
        String name = cacheName(location);
        Object turn = openings.computeIfAbsent(name, unused -> new Object());
        try {
            synchronized (turn) {
                return cache.find(name, version).orElseGet(() -> {
                    RemoteFile file = fetchTail(location);
                    cache.remember(file, version);
                    return file;
                });
            }
        } finally {
            openings.remove(name, turn);
        }
    }

    private RemoteFile fetchTail(S3Location location) {
        Download tail = download(location, "bytes=-" + TAIL_BYTES);
        return keep(location, tail.object(), tail.bytes());
    }

    /** Caches the last bytes of an object. Without an ETag they serve only the file that is being opened. */
    RemoteFile keep(S3Location location, StoredObject object, byte[] tail) {
        String tag = object.version();
        RemoteFile file = new RemoteFile(
                tag.isEmpty() ? cacheName(location) + " " + S3Uploads.newToken() : cacheName(location),
                tag,
                object.length());
        cache.addTail(file, tail);
        cache.remember(file, tag);
        return file;
    }

    private InputFile open(S3Location location, RemoteFile file) {
        RangeSource source = receiver -> fetch(location, file, receiver);
        return new CachedInputFile(location.toString(), file, source, cache, service.transfers(), service.background());
    }

    private String cacheName(S3Location location) {
        return service.identity() + calls.endpoint(location).address().url().orElse(null) + location.canonical();
    }

    private Download download(S3Location location, @Nullable String range) {
        if (location.key().isEmpty()) {
            throw new LakehouseException(ErrorCode.FILE_NOT_FOUND, "Cannot read " + location + ": it is a bucket");
        }
        return calls.read("read", location, (client, signing) -> {
            try {
                return receive(location, get(client, signing, location, range));
            } catch (S3Exception e) {
                if (range == null || e.statusCode() != S3Failure.RANGE_NOT_SATISFIABLE) {
                    throw e;
                }
                // The object is empty.
                service.countRequest();
                return receive(location, get(client, signing, location, null));
            }
        });
    }

    private static ResponseInputStream<GetObjectResponse> get(
            S3Client client, AwsRequestOverrideConfiguration signing, S3Location location, @Nullable String range) {
        // With a time limit on starting to read, the SDK would keep a thread of its own after the last connection.
        return client.getObject(
                request -> request.overrideConfiguration(signing)
                        .bucket(location.bucket())
                        .key(location.key())
                        .range(range),
                ResponseTransformer.toInputStream(Duration.ZERO));
    }

    private Download receive(S3Location location, ResponseInputStream<GetObjectResponse> body) throws IOException {
        GetObjectResponse reply = body.response();
        Long announced = reply.contentLength();
        if (announced != null && announced > MAX_ARRAY_BYTES) {
            body.abort();
            throw new LakehouseException(ErrorCode.LIMIT_EXCEEDED, location + " is too large to read at once");
        }
        byte[] bytes;
        try (body) {
            bytes = body.readAllBytes();
        }
        service.countRead(bytes.length);
        Matcher range = CONTENT_RANGE.matcher(Objects.toString(reply.contentRange(), ""));
        boolean partial = range.matches();
        long length = partial ? Long.parseLong(range.group(3)) : bytes.length;
        if ((announced != null && announced != bytes.length)
                || (partial
                        && length > 0
                        && Long.parseLong(range.group(2)) + 1 - Long.parseLong(range.group(1)) != bytes.length)) {
            throw new EOFException("the download was cut short");
        }
        Instant modified = Objects.requireNonNullElse(reply.lastModified(), Instant.EPOCH);
        return new Download(
                new StoredObject(location.toString(), length, modified, versionOf(reply.eTag())),
                reply.metadata(),
                bytes);
    }

    /** A download that breaks goes on from where it was. */
    private void fetch(S3Location location, RemoteFile file, RangeSource.Receiver receiver) {
        calls.read("read", location, (client, signing) -> {
            long start = receiver.position();
            if (start == receiver.end()) {
                return true;
            }
            String range = start + "-" + (receiver.end() - 1);
            ResponseInputStream<GetObjectResponse> body;
            try {
                body = get(client, signing, location, "bytes=" + range);
            } catch (S3Exception e) {
                if (e.statusCode() == S3Failure.RANGE_NOT_SATISFIABLE) {
                    throw replaced(location, file);
                }
                throw e;
            }
            try {
                checkReply(location, file, body.response(), range);
                receiver.receive(body);
            } catch (IOException | RuntimeException e) {
                body.abort();
                throw e;
            } finally {
                service.countRead(receiver.position() - start);
            }
            body.close();
            return true;
        });
    }

    private void checkReply(S3Location location, RemoteFile file, GetObjectResponse reply, String range) {
        if (!versionOf(reply.eTag()).equals(file.tag())) {
            throw replaced(location, file);
        }
        boolean isWhole = reply.contentRange() == null && range.equals("0-" + (file.length() - 1));
        if (!isWhole && !("bytes " + range + "/" + file.length()).equals(reply.contentRange())) {
            throw new LakehouseException(
                    ErrorCode.IO,
                    "Cannot read " + location + ": asked for bytes " + range + ", but the store sent "
                            + Objects.toString(reply.contentRange(), "the whole file"));
        }
    }

    private LakehouseException replaced(S3Location location, RemoteFile file) {
        cache.forget(file);
        return new LakehouseException(ErrorCode.IO, "Cannot read " + location + ": it was replaced while being read");
    }
}
