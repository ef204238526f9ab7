package io.lakehouse.testing.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * A request, read whole.
 *
 * @param path as it was sent, still encoded; likewise the query
 * @param headers by lower-case name
 */
public record Received(String method, String path, String query, Map<String, String> headers, String body) {
    static Received of(HttpServletRequest request) throws IOException {
        Map<String, String> headers = new TreeMap<>();
        Collections.list(request.getHeaderNames())
                .forEach(name -> headers.put(name.toLowerCase(Locale.ROOT), request.getHeader(name)));
        return new Received(
                request.getMethod(),
                request.getRequestURI(),
                Objects.toString(request.getQueryString(), ""),
                headers,
                new String(request.getInputStream().readAllBytes(), UTF_8));
    }

    /** Empty text if there is no such header. */
    public String header(String name) {
        return headers.getOrDefault(name, "");
    }

    /** Such as {@code GET /v1/config}, or for AWS's JSON protocol {@code AWSGlue.GetTable}. */
    public String line() {
        return headers.getOrDefault("x-amz-target", method + " " + path);
    }
}
