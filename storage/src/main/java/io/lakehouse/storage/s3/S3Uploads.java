package io.lakehouse.storage.s3;

import io.lakehouse.storage.aws.AwsProperties;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.StoredObject;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.ServerSideEncryption;

/**
 * The requests that write objects. Each body goes with its MD5, which the store checks. Each object carries a token of
 * the call that wrote it, by which a writer whose reply was lost knows its own work.
 */
final class S3Uploads {
    /** The name of the token in an object's metadata. */
    static final String TOKEN = "lakehouse-write";

    private static final String CONTENT_TYPE = "application/octet-stream";

    /** One request copies at most 5 GB; smaller parts keep each within the time-out. */
    private static final long COPY_PART_BYTES = 512L << 20;

    private final S3Service service;
    private final S3Calls calls;
    private final S3Downloads downloads;

    /** An upload in parts that has been started. */
    record Multipart(S3Location location, String id, String token) {}

    S3Uploads(S3Service service, S3Calls calls, S3Downloads downloads) {
        this.service = service;
        this.calls = calls;
        this.downloads = downloads;
    }

    static String newToken() {
        return UUID.randomUUID().toString();
    }

    void put(S3Location location, byte[] content, int length) {
        put(location, content, length, request -> {}, failure -> {});
    }

    /** Gives the version of the new object. */
    String put(
            S3Location location,
            byte[] content,
            int length,
            Consumer<PutObjectRequest.Builder> additions,
            Consumer<S3Failure> observer) {
        PutObjectRequest.Builder request = PutObjectRequest.builder()
                .bucket(location.bucket())
                .key(location.key())
                .contentMD5(S3Service.digest("MD5", content, length))
                .serverSideEncryption(encryption(location))
                .ssekmsKeyId(encryptionKey(location))
                .applyMutation(additions);
        return S3Downloads.versionOf(calls.write(
                        "write",
                        location,
                        (client, signing) -> client.putObject(
                                request.overrideConfiguration(signing).build(), body(content, length)),
                        observer)
                .eTag());
    }

    Multipart start(S3Location location) {
        String token = newToken();
        String id = calls.write(
                        "write",
                        location,
                        (client, signing) ->
                                client.createMultipartUpload(request -> request.overrideConfiguration(signing)
                                        .bucket(location.bucket())
                                        .key(location.key())
                                        .contentType(CONTENT_TYPE)
                                        .metadata(Map.of(TOKEN, token))
                                        .serverSideEncryption(encryption(location))
                                        .ssekmsKeyId(encryptionKey(location))))
                .uploadId();
        return new Multipart(location, id, token);
    }

    /** Parts count from 1. */
    CompletedPart putPart(Multipart upload, int number, byte[] content, int length) {
        String checksum = S3Service.digest("MD5", content, length);
        String tag = calls.write(
                        "write",
                        upload.location(),
                        (client, signing) -> client.uploadPart(
                                request -> request.overrideConfiguration(signing)
                                        .bucket(upload.location().bucket())
                                        .key(upload.location().key())
                                        .uploadId(upload.id())
                                        .partNumber(number)
                                        .contentMD5(checksum),
                                body(content, length)))
                .eTag();
        return CompletedPart.builder().partNumber(number).eTag(tag).build();
    }

    /** If the reply to one try is lost, the next finds the upload gone; the object then tells what happened. */
    void complete(Multipart upload, List<CompletedPart> parts) {
        S3Location location = upload.location();
        try {
            calls.write(
                    "finish",
                    location,
                    (client, signing) ->
                            client.completeMultipartUpload(request -> request.overrideConfiguration(signing)
                                    .bucket(location.bucket())
                                    .key(location.key())
                                    .uploadId(upload.id())
                                    .multipartUpload(all -> all.parts(parts))));
        } catch (LakehouseException e) {
            boolean arrived = e.code() != ErrorCode.CANCELLED
                    && downloads
                            .find(location, "bytes=0-0")
                            .filter(found ->
                                    upload.token().equals(found.metadata().get(TOKEN)))
                            .isPresent();
            if (!arrived) {
                throw e;
            }
        }
    }

    /** Never fails, so that it cannot hide the failure that led to it. It runs on an interrupted thread too. */
    void abort(Multipart upload) {
        S3Location location = upload.location();
        boolean interrupted = Thread.interrupted();
        try {
            calls.write(
                    "abort the upload of",
                    location,
                    (client, signing) -> client.abortMultipartUpload(request -> request.overrideConfiguration(signing)
                            .bucket(location.bucket())
                            .key(location.key())
                            .uploadId(upload.id())));
        } catch (LakehouseException e) {
            if (e.code() != ErrorCode.FILE_NOT_FOUND) {
                LoggerFactory.getLogger(S3Uploads.class).warn("Parts may remain. {}", e.getMessage());
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** The store copies; no content passes through this process. */
    void copy(StoredObject source, S3Location target) {
        S3Location from = S3Location.parse(source.location());
        if (source.length() > COPY_PART_BYTES) {
            copyInParts(from, source.length(), target);
            return;
        }
        calls.write(
                "copy " + from + " to",
                target,
                (client, signing) -> client.copyObject(request -> request.overrideConfiguration(signing)
                        .sourceBucket(from.bucket())
                        .sourceKey(from.key())
                        .destinationBucket(target.bucket())
                        .destinationKey(target.key())
                        .serverSideEncryption(encryption(target))
                        .ssekmsKeyId(encryptionKey(target))));
    }

    private void copyInParts(S3Location from, long length, S3Location target) {
        Multipart upload = start(target);
        try {
            List<CompletedPart> parts = new ArrayList<>();
            for (long start = 0; start < length; start += COPY_PART_BYTES) {
                String range = "bytes=" + start + "-" + (Math.min(length, start + COPY_PART_BYTES) - 1);
                parts.add(copyPart(from, range, upload, parts.size() + 1));
            }
            complete(upload, parts);
        } catch (RuntimeException e) {
            abort(upload);
            throw e;
        }
    }

    private CompletedPart copyPart(S3Location from, String range, Multipart upload, int number) {
        String tag = calls.write(
                        "copy " + from + " to",
                        upload.location(),
                        (client, signing) -> client.uploadPartCopy(request -> request.overrideConfiguration(signing)
                                .sourceBucket(from.bucket())
                                .sourceKey(from.key())
                                .copySourceRange(range)
                                .destinationBucket(upload.location().bucket())
                                .destinationKey(upload.location().key())
                                .uploadId(upload.id())
                                .partNumber(number)))
                .copyPartResult()
                .eTag();
        return CompletedPart.builder().partNumber(number).eTag(tag).build();
    }

    private RequestBody body(byte[] content, int length) {
        service.countWritten(length);
        return RequestBody.fromContentProvider(
                () -> new ByteArrayInputStream(content, 0, length), length, CONTENT_TYPE);
    }

    private @Nullable ServerSideEncryption encryption(S3Location location) {
        String type =
                calls.properties(location).get(AwsProperties.ENCRYPTION_TYPE).orElse("none");
        return switch (type.toLowerCase(Locale.ROOT)) {
            case "none" -> null;
            case "s3" -> ServerSideEncryption.AES256;
            case "kms" -> ServerSideEncryption.AWS_KMS;
            case "dsse-kms" -> ServerSideEncryption.AWS_KMS_DSSE;
            default ->
                throw new LakehouseException(
                        ErrorCode.UNSUPPORTED, AwsProperties.ENCRYPTION_TYPE + "=" + type + " is not supported");
        };
    }

    private @Nullable String encryptionKey(S3Location location) {
        ServerSideEncryption type = encryption(location);
        return type == null || type == ServerSideEncryption.AES256
                ? null
                : calls.properties(location).get(AwsProperties.ENCRYPTION_KEY).orElse(null);
    }
}
