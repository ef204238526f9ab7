package io.lakehouse.storage.aws;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.work.LibraryThreadLocals;
import io.lakehouse.storage.work.OwnedThreads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.protocols.query.unmarshall.XmlDomParser;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.DefaultAwsRegionProviderChain;
import software.amazon.awssdk.services.sts.StsClient;
import software.amazon.awssdk.services.sts.auth.StsAssumeRoleCredentialsProvider;
import software.amazon.awssdk.thirdparty.jackson.core.util.BufferRecyclers;
import software.amazon.awssdk.utils.SdkAutoCloseable;

/** One connection's credentials, region and HTTP client. Thread-safe. Nothing is looked up until it is needed. */
@SuppressWarnings("deprecation") // The SDK's Jackson still keeps its buffers in BufferRecyclers.
public final class AwsAccess implements AutoCloseable {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(3);
    private static final Duration POOL_TIMEOUT = Duration.ofMinutes(5);
    private static final int MAX_SOCKETS = 256;

    /** Below the 20 seconds after which S3 drops an idle socket. */
    private static final Duration MAX_IDLE_TIME = Duration.ofSeconds(15);

    static {
        LibraryThreadLocals.registerHidden(XmlDomParser.class, "FACTORY");
        LibraryThreadLocals.registerHidden(BufferRecyclers.class, "_recyclerRef");
    }

    private final AwsProperties properties;
    private final SdkHttpClient httpClient;
    private final OwnedThreads timerThread = new OwnedThreads("lakehouse-aws-timer");
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, timerThread);
    private final List<SdkAutoCloseable> providerResources = new ArrayList<>();
    private @Nullable AwsCredentialsProvider provider;
    private @Nullable Region region;
    private boolean closed;

    public AwsAccess(AwsProperties properties) {
        this.properties = properties;
        httpClient = Apache5HttpClient.builder()
                .connectionTimeout(CONNECT_TIMEOUT)
                .socketTimeout(properties.requestTimeout())
                .connectionAcquisitionTimeout(POOL_TIMEOUT)
                .connectionMaxIdleTime(MAX_IDLE_TIME)
                .maxConnections(MAX_SOCKETS)
                .expectContinueEnabled(false)
                .useIdleConnectionReaper(false)
                .build();
    }

    /** Verifies TLS against the JVM's trust store, and never repeats a request by itself. Callers do not close it. */
    public SdkHttpClient httpClient() {
        return httpClient;
    }

    /** For a client's time limits. The SDK would start a timer of its own, and not wait for its end when closed. */
    public ScheduledExecutorService timer() {
        return timer;
    }

    /** The given keys, else the given profile, else the SDK's default chain; then the role, if one is given. */
    public AwsCredentialsProvider credentials() {
        return this::resolveCredentials;
    }

    /** Makes the next use look the credentials up anew, because a service has found them expired. */
    public synchronized void forgetCredentials() {
        provider = null;
        providerResources.forEach(SdkAutoCloseable::close);
        providerResources.clear();
    }

    /** Fails with {@code INVALID_OPTION} if neither the options nor the SDK's default chain give one. */
    public Region region() {
        return findRegion()
                .orElseThrow(() -> new LakehouseException(
                        ErrorCode.INVALID_OPTION, "No AWS region is known; set the option " + AwsProperties.REGION));
    }

    public synchronized Optional<Region> findRegion() {
        if (region == null) {
            region = properties
                    .get(AwsProperties.REGION)
                    .map(Region::of)
                    .or(this::defaultRegion)
                    .orElse(null);
        }
        return Optional.ofNullable(region);
    }

    /** The keys that the properties hold, if any. */
    public static Optional<AwsCredentials> keysIn(AwsProperties properties) {
        Optional<String> key = properties.get(AwsProperties.ACCESS_KEY_ID);
        Optional<String> secret = properties.get(AwsProperties.SECRET_ACCESS_KEY);
        Optional<String> token = properties.get(AwsProperties.SESSION_TOKEN);
        if (key.isEmpty() && secret.isEmpty() && token.isEmpty()) {
            return Optional.empty();
        }
        if (key.isEmpty() || secret.isEmpty()) {
            throw new LakehouseException(
                    ErrorCode.INVALID_OPTION,
                    "Give both " + AwsProperties.ACCESS_KEY_ID + " and " + AwsProperties.SECRET_ACCESS_KEY
                            + ", or neither and no " + AwsProperties.SESSION_TOKEN);
        }
        return Optional.of(
                token.isPresent()
                        ? AwsSessionCredentials.create(key.get(), secret.get(), token.get())
                        : AwsBasicCredentials.create(key.get(), secret.get()));
    }

    private Optional<Region> defaultRegion() {
        try {
            return Optional.ofNullable(DefaultAwsRegionProviderChain.builder()
                    .profileName(properties.get(AwsProperties.PROFILE).orElse(null))
                    .build()
                    .getRegion());
        } catch (SdkClientException noneIsSet) {
            return Optional.empty();
        }
    }

    private synchronized AwsCredentials resolveCredentials() {
        if (closed) {
            throw new LakehouseException(ErrorCode.CANCELLED, "The connection is closed");
        }
        try {
            if (provider == null) {
                AwsCredentialsProvider source = source();
                provider = properties
                        .get(AwsProperties.ROLE_ARN)
                        .map(role -> assuming(role, source))
                        .orElse(source);
            }
            return provider.resolveCredentials();
        } catch (LakehouseException e) {
            throw e;
        } catch (RuntimeException e) {
            forgetCredentials();
            throw new LakehouseException(
                    ErrorCode.UNAUTHENTICATED,
                    "Found no AWS credentials. Set " + AwsProperties.ACCESS_KEY_ID + " and "
                            + AwsProperties.SECRET_ACCESS_KEY + ", or " + AwsProperties.ANONYMOUS
                            + " for a public bucket, or give the default chain a source. The SDK says: "
                            + e.getMessage());
        }
    }

    private AwsCredentialsProvider source() {
        Optional<AwsCredentials> keys = keysIn(properties);
        if (keys.isPresent()) {
            return StaticCredentialsProvider.create(keys.get());
        }
        if (properties.isOn(AwsProperties.ANONYMOUS)) {
            return AnonymousCredentialsProvider.create();
        }
        Optional<String> profile = properties.get(AwsProperties.PROFILE);
        return profile.isPresent()
                ? owned(ProfileCredentialsProvider.create(profile.get()))
                : owned(DefaultCredentialsProvider.builder().build());
    }

    private AwsCredentialsProvider assuming(String role, AwsCredentialsProvider source) {
        StsClient tokens = owned(StsClient.builder()
                .httpClient(httpClient)
                .credentialsProvider(source)
                .region(findRegion().orElse(Region.US_EAST_1))
                .build());
        return owned(StsAssumeRoleCredentialsProvider.builder()
                .stsClient(tokens)
                .refreshRequest(request -> request.roleArn(role)
                        .roleSessionName("lakehouse")
                        .externalId(
                                properties.get(AwsProperties.ROLE_EXTERNAL_ID).orElse(null)))
                .build());
    }

    private <T extends SdkAutoCloseable> T owned(T resource) {
        providerResources.add(resource);
        return resource;
    }

    @Override
    public synchronized void close() {
        closed = true;
        forgetCredentials();
        httpClient.close();
        timer.shutdownNow();
        timerThread.awaitEnd();
    }
}
