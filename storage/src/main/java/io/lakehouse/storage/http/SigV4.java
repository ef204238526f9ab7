package io.lakehouse.storage.http;

import io.lakehouse.storage.aws.AwsAccess;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;
import software.amazon.awssdk.http.auth.spi.signer.SignedRequest;

/** Signs requests to an AWS service, with the credentials that S3 would use. Thread-safe. */
public final class SigV4 {
    private static final String AUTHORIZATION = "Authorization";

    private final AwsV4HttpSigner signer = AwsV4HttpSigner.create();
    private final AwsAccess aws;
    private final String service;
    private final String region;
    private final Secrets secrets;

    /** The secrets learn of each session token, which AWS quotes when it rejects a signature. */
    public SigV4(AwsAccess aws, String service, Optional<String> region, Secrets secrets) {
        this.aws = aws;
        this.service = service;
        this.region = region.orElseGet(() -> aws.region().id());
        this.secrets = secrets;
    }

    public String region() {
        return region;
    }

    /** A bearer token moves to {@code Original-Authorization}, where Iceberg's servers look for it. */
    public Request sign(Request request) {
        SdkHttpRequest.Builder unsigned = SdkHttpRequest.builder()
                .method(SdkHttpMethod.fromValue(request.method()))
                .uri(request.uri());
        request.headers()
                .forEach((name, value) -> unsigned.putHeader(
                        name.equalsIgnoreCase(AUTHORIZATION) ? "Original-" + AUTHORIZATION : name, value));
        AwsCredentials credentials = credentials();
        SignedRequest signed = signer.sign(builder -> builder.identity(credentials)
                .request(unsigned.build())
                .payload(ContentStreamProvider.fromByteArray(request.body()))
                .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, service)
                .putProperty(AwsV4HttpSigner.REGION_NAME, region));
        Map<String, String> headers = new HashMap<>();
        signed.request().forEachHeader((name, values) -> headers.put(name, String.join(",", values)));
        // The client sets these itself, to the same values.
        headers.keySet().removeIf(name -> name.equalsIgnoreCase("Host") || name.equalsIgnoreCase("Content-Length"));
        return new Request(request.method(), request.uri(), headers, request.body());
    }

    private AwsCredentials credentials() {
        AwsCredentials credentials = aws.credentials().resolveCredentials();
        if (credentials instanceof AwsSessionCredentials session) {
            secrets.add(session.sessionToken());
        }
        return credentials;
    }
}
