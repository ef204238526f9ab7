package io.lakehouse.spark.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Spark Connect's connection string, {@code sc://host[:port][/;name=value..]}.
 *
 * @param parameters {@code token}, {@code use_ssl} and {@code user_id}; any other is sent as a header
 */
public record Address(String host, int port, Map<String, String> parameters) {
    private static final int DEFAULT_PORT = 15002;
    private static final int MAX_PORT = 65535;
    private static final Pattern FORM =
            Pattern.compile("sc://(\\[[\\p{XDigit}:.]+]|[\\w.-]+)(?::(\\d{1,5}))?/?((?:;[\\w.-]+=[^;]*)*);?");
    private static final Set<String> LOOPBACK = Set.of("localhost", "127.0.0.1", "[::1]");
    private static final Set<String> NOT_HEADERS = Set.of("token", "use_ssl", "user_id", "user_agent", "session_id");

    /** The error does not quote the text, which may hold a token. */
    public static Address parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw malformed();
        }
        int port = parts.group(2) == null ? DEFAULT_PORT : Integer.parseInt(parts.group(2));
        Map<String, String> parameters = new LinkedHashMap<>();
        for (String pair : parts.group(3).split(";", -1)) {
            int equals = pair.indexOf('=');
            if (equals > 0) {
                parameters.put(pair.substring(0, equals).toLowerCase(Locale.ROOT), decode(pair.substring(equals + 1)));
            }
        }
        if (port > MAX_PORT) {
            throw malformed();
        }
        if (!parameters.getOrDefault("use_ssl", "true").matches("(?i)true|false")) {
            throw new LakehouseException(ErrorCode.INVALID_OPTION, "In spark.remote, use_ssl must be true or false");
        }
        Address address = new Address(parts.group(1), port, parameters);
        address.headers().forEach((name, value) -> {
            if (name.endsWith("-bin") || !value.matches("[ -~]*")) {
                throw new LakehouseException(
                        ErrorCode.INVALID_OPTION, "In spark.remote, a token or header must be printable ASCII text");
            }
        });
        return address;
    }

    private static String decode(String value) {
        try {
            return URLDecoder.decode(value.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException quotesTheValue) {
            throw malformed();
        }
    }

    private static LakehouseException malformed() {
        return new LakehouseException(
                ErrorCode.INVALID_OPTION, "spark.remote must look like sc://host:port or sc://host:port/;token=..");
    }

    /** A token leaves this machine only over TLS. */
    boolean usesTls() {
        return Boolean.parseBoolean(parameters.get("use_ssl"))
                || (parameters.containsKey("token") && !LOOPBACK.contains(host));
    }

    /** A server's message, which may quote the token. */
    String withoutToken(String message) {
        String token = parameters.getOrDefault("token", "");
        return token.isEmpty() ? message : message.replace(token, "***");
    }

    String user() {
        return parameters.getOrDefault("user_id", System.getProperty("user.name", ""));
    }

    Map<String, String> headers() {
        Map<String, String> headers = new LinkedHashMap<>(parameters);
        headers.keySet().removeAll(NOT_HEADERS);
        if (parameters.containsKey("token")) {
            headers.put("authorization", "Bearer " + parameters.get("token"));
        }
        return headers;
    }

    @Override
    public String toString() {
        return "sc://" + host + ":" + port;
    }
}
