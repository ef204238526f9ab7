package io.lakehouse.storage.iceberg.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.http.Reply;
import io.lakehouse.storage.http.Request;
import io.lakehouse.storage.http.Service;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.stores.ObjectStores;
import java.net.URI;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Calls the endpoints of one server, as its configuration says. Thread-safe. */
final class RestClient implements AutoCloseable {
    private static final byte[] NO_BODY = {};

    private final RestTransport transport;
    private final RestErrors errors;
    private final Map<String, String> config;
    private final Set<Endpoint> endpoints;
    private final String root;
    private final String separator;
    private final Namespaces namespaces = new Namespaces();

    /** The server's defaults yield to our options, and those to its overrides. */
    private RestClient(String address, Map<String, String> options, RestTransport transport) {
        this.transport = transport;
        errors = new RestErrors(address, transport.secrets());
        JsonNode reply = fetchConfig(address, options.get("warehouse"));
        Map<String, String> merged = new HashMap<>(Json.strings(reply, "defaults"));
        merged.putAll(options);
        merged.putAll(Json.strings(reply, "overrides"));
        config = Map.copyOf(merged);
        transport.configure(config);
        endpoints = Endpoint.supported(
                Json.list(reply, "endpoints", JsonNode::asText),
                Boolean.parseBoolean(config.get("view-endpoints-supported")));
        String prefix = escapeIllegal(trimSlashes(config.getOrDefault("prefix", "")));
        root = base(address, Json.strings(reply, "overrides").get("uri")) + "/v1/"
                + (prefix.isEmpty() ? "" : prefix + "/");
        separator = escapeIllegal(config.getOrDefault("namespace-separator", "%1F"));
    }

    static RestClient connect(
            String location, Map<String, String> options, ObjectStores stores, Environment environment) {
        String address =
                trimSlashes(Request.address(location, "The catalog's URL").toString());
        RestTransport transport = new RestTransport(address, options, stores, environment);
        try {
            return new RestClient(address, options, transport);
        } catch (RuntimeException e) {
            transport.close();
            throw e;
        }
    }

    private JsonNode fetchConfig(String address, @Nullable String warehouse) {
        String query = warehouse == null ? "" : "?warehouse=" + Request.encode(warehouse);
        Reply reply = transport.send("GET", URI.create(address + "/v1/config" + query), NO_BODY, true);
        if (reply.isSuccess() && reply.json().isObject()) {
            return reply.json();
        }
        LakehouseException error = errors.of("get configuration", reply);
        if (reply.status() >= 500
                || error.code() == ErrorCode.UNAUTHENTICATED
                || error.code() == ErrorCode.ACCESS_DENIED) {
            throw error;
        }
        throw new LakehouseException(
                ErrorCode.INVALID_OPTION,
                "There is no Iceberg REST catalog at " + address
                        + (warehouse == null
                                ? ", or it needs the option 'warehouse'"
                                : " with the warehouse '" + warehouse + "'")
                        + ". The URL must end before /v1. " + error.getMessage());
    }

    /** A server may send its clients elsewhere, but not, with their tokens, out of TLS. */
    private static String base(String address, @Nullable String override) {
        if (override == null) {
            return address;
        }
        URI moved = Request.address(override, "The address in the catalog's configuration");
        boolean leavesTls = address.regionMatches(true, 0, "https:", 0, 6)
                && !moved.getScheme().equalsIgnoreCase("https");
        return leavesTls ? address : trimSlashes(override);
    }

    private static String trimSlashes(String text) {
        return text.replaceAll("^/+|/+$", "");
    }

    /** Servers give the prefix encoded already, or as it is. */
    private static String escapeIllegal(String text) {
        return Pattern.compile("%(?!\\p{XDigit}{2})|[^\\w%/.~:@=,+-]")
                .matcher(text)
                .replaceAll(illegal -> Request.encode(illegal.group()));
    }

    Map<String, String> config() {
        return config;
    }

    Namespaces namespaces() {
        return namespaces;
    }

    boolean supports(Endpoint endpoint) {
        return endpoints.contains(endpoint);
    }

    /** The reply, of any status but those that {@link Service#write} takes for an unknown outcome. */
    Reply send(Call call) {
        return send(call, call.endpoint().isRead());
    }

    /** As {@link #send(Call)}, for a POST that stores nothing and so may be repeated. */
    Reply sendHarmless(Call call) {
        return send(call, true);
    }

    private Reply send(Call call, boolean repeatable) {
        if (!supports(call.endpoint())) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED, "The catalog at " + errors.address() + " does not offer '" + call + "'");
        }
        String namespace =
                namespaces.levels(call.schema()).stream().map(Request::encode).collect(joining(separator));
        String path = call.endpoint().path(namespace, Request.encode(call.name()));
        URI uri = URI.create(root + path + (call.query().isEmpty() ? "" : "?" + Request.encode(call.query())));
        JsonNode body = call.body();
        return transport.send(call.endpoint().method(), uri, body == null ? NO_BODY : Json.toBytes(body), repeatable);
    }

    /** Makes a change, and fails unless the server accepts it. */
    void change(Call call) {
        Reply reply = send(call);
        if (!reply.isSuccess()) {
            throw error(call, reply);
        }
    }

    /** The body of the reply; empty if the server knows no such thing. */
    Optional<JsonNode> find(Call call) {
        Reply reply = send(call);
        return reply.status() == RestErrors.NOT_FOUND ? Optional.empty() : Optional.of(bodyOf(call, reply));
    }

    JsonNode bodyOf(Call call, Reply reply) {
        if (!reply.isSuccess()) {
            throw error(call, reply);
        }
        JsonNode body = reply.json();
        if (!body.isObject() && !call.endpoint().method().equals("HEAD")) {
            throw new LakehouseException(
                    ErrorCode.IO,
                    "The catalog at " + errors.address() + " answered '" + call + "' with no JSON object");
        }
        return body;
    }

    /** The items of every page of a listing; none if what is listed does not exist. */
    List<JsonNode> list(Call call, String member) {
        Call sized = config.containsKey("rest-page-size") ? call.with("pageSize", config.get("rest-page-size")) : call;
        List<JsonNode> items = new ArrayList<>();
        Set<String> tokens = new HashSet<>();
        String token = "";
        do {
            if (!tokens.add(token)) {
                throw new LakehouseException(
                        ErrorCode.IO, "The catalog at " + errors.address() + " repeats a page of '" + call + "'");
            }
            Reply reply = send(sized.with("pageToken", token));
            boolean namesNamespace = !call.schema().isEmpty() || !call.query().isEmpty();
            if (reply.status() == RestErrors.NOT_FOUND && namesNamespace && items.isEmpty()) {
                return items;
            }
            JsonNode page = bodyOf(call, reply);
            page.path(member).forEach(items::add);
            token = page.path("next-page-token").asText("");
        } while (!token.isEmpty());
        return items;
    }

    /** A namespace as the value of a query parameter. */
    String parameterOf(List<String> levels) {
        return String.join(URLDecoder.decode(separator, UTF_8), levels);
    }

    LakehouseException error(Call call, Reply reply) {
        return errors.of(call.toString(), reply);
    }

    @Override
    public void close() {
        transport.close();
    }
}
