package io.lakehouse.storage.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.Map;

/** One HTTP request. Its headers and body may hold secrets, so it prints only where it goes. */
public record Request(String method, URI uri, Map<String, String> headers, byte[] body) {
    public Request {
        headers = Map.copyOf(headers);
    }

    public Request withHeader(String name, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(name, value);
        return new Request(method, uri, more, body);
    }

    /** Text as one segment of a path, or one value of a query or form. */
    public static String encode(String text) {
        String encoded = URLEncoder.encode(text, UTF_8).replace("+", "%20").replace("*", "%2A");
        return encoded.equals(".") || encoded.equals("..") ? encoded.replace(".", "%2E") : encoded;
    }

    /** A query string, or the body of a form. */
    public static String encode(Map<String, String> parameters) {
        return parameters.entrySet().stream()
                .map(parameter -> encode(parameter.getKey()) + "=" + encode(parameter.getValue()))
                .collect(joining("&"));
    }

    /**
     * Checks a service's address. The error does not quote it, since it may hold a password.
     *
     * @param what where the address came from, such as the name of an option
     */
    public static URI address(String text, String what) {
        String problem = "must be an http:// or https:// address";
        try {
            URI uri = new URI(text);
            if (uri.getRawUserInfo() != null) {
                problem = "cannot hold a user or password; give them as options";
            } else if (uri.getHost() != null && text.matches("(?i)https?://.*")) {
                return uri;
            }
        } catch (URISyntaxException e) {
            problem += " (" + e.getReason() + ")";
        }
        throw new LakehouseException(ErrorCode.INVALID_OPTION, what + " " + problem);
    }

    @Override
    public String toString() {
        return method + " " + uri.getRawPath();
    }
}
