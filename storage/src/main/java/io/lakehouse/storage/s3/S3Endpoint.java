package io.lakehouse.storage.s3;

import io.lakehouse.storage.aws.AwsAccess;
import io.lakehouse.storage.aws.AwsProperties;
import java.net.URI;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.SdkSystemSetting;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.LegacyMd5Plugin;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** The client of one service, and what has been learnt about that service. Each request brings its credentials. */
final class S3Endpoint implements AutoCloseable {
    private static final URI GOOGLE = URI.create("https://storage.googleapis.com");

    private final Address address;
    private final S3Client client;
    private final Set<String> provenConditions = ConcurrentHashMap.newKeySet();
    private volatile boolean reached;

    /** What tells one client from another. */
    record Address(Optional<URI> url, Optional<String> region, boolean pathStyle) {
        static Address of(AwsProperties properties, S3Location location) {
            Optional<URI> url = properties.endpoint();
            return new Address(
                    url.isEmpty() && location.isGoogle() ? Optional.of(GOOGLE) : url,
                    properties.get(AwsProperties.REGION),
                    properties.isOn(AwsProperties.PATH_STYLE_ACCESS));
        }
    }

    S3Endpoint(Address address, AwsAccess aws) {
        this.address = address;
        // Trailing checksums and chunked bodies are left off, since many compatible stores mishandle them.
        S3ClientBuilder builder = S3Client.builder()
                .httpClient(aws.httpClient())
                .credentialsProvider(AnonymousCredentialsProvider.create())
                .region(regionOf(address, aws))
                .forcePathStyle(address.pathStyle())
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .addPlugin(LegacyMd5Plugin.create())
                .serviceConfiguration(
                        service -> service.chunkedEncodingEnabled(false).expectContinueEnabled(false))
                .overrideConfiguration(override ->
                        override.retryStrategy(AwsRetryStrategy.doNotRetry()).scheduledExecutorService(aws.timer()));
        address.url().ifPresentOrElse(builder::endpointOverride, () -> builder.crossRegionAccessEnabled(true));
        client = builder.build();
    }

    /** The machine's own region means nothing to another service, so EC2 is not asked for it then. */
    private static Region regionOf(Address address, AwsAccess aws) {
        return address.region()
                .or(SdkSystemSetting.AWS_REGION::getStringValue)
                .map(Region::of)
                .or(() -> address.url().isPresent() ? Optional.empty() : aws.findRegion())
                .orElse(Region.US_EAST_1);
    }

    S3Client client() {
        return client;
    }

    Address address() {
        return address;
    }

    /** Whether the service has ever answered. Until then, silence more likely means a wrong address. */
    boolean wasReached() {
        return reached;
    }

    void markReached() {
        reached = true;
    }

    /** Runs the proof, which throws if it fails, unless one of that name has passed. */
    void proveOnce(String name, Runnable proof) {
        if (!provenConditions.contains(name)) {
            proof.run();
            provenConditions.add(name);
        }
    }

    @Override
    public String toString() {
        return client.serviceClientConfiguration()
                .endpointOverride()
                .map(URI::toString)
                .orElse("of Amazon S3");
    }

    @Override
    public void close() {
        client.close();
    }
}
