package io.lakehouse.storage.aws;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The properties that say how to reach AWS, under Iceberg's names. Uses nothing of the SDK. */
public final class AwsProperties {
    public static final String ENDPOINT = "s3.endpoint";
    public static final String PATH_STYLE_ACCESS = "s3.path-style-access";
    public static final String ACCESS_KEY_ID = "s3.access-key-id";
    public static final String SECRET_ACCESS_KEY = "s3.secret-access-key";
    public static final String SESSION_TOKEN = "s3.session-token";
    public static final String SESSION_TOKEN_EXPIRY = "s3.session-token-expires-at-ms";
    public static final String ANONYMOUS = "s3.anonymous";
    public static final String RETRIES = "s3.retry.num-retries";
    public static final String REQUEST_TIMEOUT = "s3.request-timeout";
    public static final String ENCRYPTION_TYPE = "s3.sse.type";
    public static final String ENCRYPTION_KEY = "s3.sse.key";
    public static final String REGION = "client.region";
    public static final String PROFILE = "client.profile-name";
    public static final String ROLE_ARN = "client.assume-role.arn";
    public static final String ROLE_EXTERNAL_ID = "client.assume-role.external-id";

    public static final int DEFAULT_RETRIES = 8;
    public static final int DEFAULT_TIMEOUT_SECONDS = 30;

    private final Map<String, String> values;

    public AwsProperties(Map<String, String> values) {
        this.values = Map.copyOf(values);
    }

    /** These properties with others laid over them. A key never goes with another key's secret or token. */
    public AwsProperties overriddenBy(Map<String, String> others) {
        Map<String, String> merged = new HashMap<>(values);
        if (others.containsKey(ACCESS_KEY_ID)) {
            merged.remove(SECRET_ACCESS_KEY);
            merged.remove(SESSION_TOKEN);
        }
        merged.putAll(others);
        return new AwsProperties(merged);
    }

    public Optional<String> get(String name) {
        return Optional.ofNullable(values.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    public boolean isOn(String name) {
        return get(name).filter("true"::equalsIgnoreCase).isPresent();
    }

    public long number(String name, long otherwise) {
        try {
            return get(name).map(Long::parseLong).orElse(otherwise);
        } catch (NumberFormatException e) {
            throw new LakehouseException(ErrorCode.INVALID_OPTION, "'" + name + "' must be a whole number", e);
        }
    }

    public Duration requestTimeout() {
        return Duration.ofSeconds(number(REQUEST_TIMEOUT, DEFAULT_TIMEOUT_SECONDS));
    }

    public Optional<URI> endpoint() {
        return get(ENDPOINT).map(AwsProperties::parseEndpoint);
    }

    /** The error does not quote the text, which may hold a password. */
    private static URI parseEndpoint(String text) {
        String expected = "Option '" + ENDPOINT + "' must be a URL such as https://host:9000";
        URI endpoint;
        try {
            endpoint = new URI(text);
        } catch (URISyntaxException e) {
            throw new LakehouseException(ErrorCode.INVALID_OPTION, expected);
        }
        boolean isHttp =
                "http".equalsIgnoreCase(endpoint.getScheme()) || "https".equalsIgnoreCase(endpoint.getScheme());
        if (!isHttp || endpoint.getRawAuthority() == null || endpoint.getRawQuery() != null) {
            throw new LakehouseException(ErrorCode.INVALID_OPTION, expected);
        }
        if (endpoint.getRawAuthority().contains("@")) {
            throw new LakehouseException(ErrorCode.INVALID_OPTION, expected + ", with no user or password in it");
        }
        return endpoint;
    }
}
