package io.lakehouse.storage.iceberg.rest;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.VendedAccess;
import io.lakehouse.storage.json.Json;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * The storage settings that a server gives with a table. The credential with the longest matching prefix outranks the
 * table's configuration, and that the catalog's. Thread-safe.
 */
final class VendedCredentials implements VendedAccess {
    private final Map<String, String> catalogConfig;
    private final Supplier<JsonNode> source;
    private volatile Grant grant;

    private record Grant(Map<String, String> config, Map<String, Map<String, String>> byPrefix) {}

    /** Both the reply and what the source fetches later have the form of a loaded table, or of its credentials. */
    VendedCredentials(Map<String, String> catalogConfig, JsonNode reply, Supplier<JsonNode> source) {
        this.catalogConfig = catalogConfig;
        this.source = source;
        grant = read(reply, Map.of());
    }

    private Grant read(JsonNode reply, Map<String, String> earlierConfig) {
        Map<String, String> tableConfig = reply.has("metadata") ? Json.strings(reply, "config") : earlierConfig;
        Map<String, String> config = overlay(catalogConfig, tableConfig);
        Map<String, Map<String, String>> byPrefix = new TreeMap<>(Comparator.reverseOrder());
        for (JsonNode credential : reply.path("storage-credentials")) {
            byPrefix.put(
                    respell(credential.path("prefix").asText()), overlay(config, Json.strings(credential, "config")));
        }
        return new Grant(config, byPrefix);
    }

    /** The parts of one key go together: a new key never inherits the session token or expiry of another. */
    private static Map<String, String> overlay(Map<String, String> below, Map<String, String> above) {
        Map<String, String> merged = new HashMap<>(below);
        if (above.containsKey("s3.access-key-id")) {
            merged.keySet().removeIf(name -> name.startsWith("s3.session-token"));
        }
        merged.putAll(above);
        merged.keySet().removeIf(name -> !name.startsWith("s3.") && !name.startsWith("client."));
        return Map.copyOf(merged);
    }

    private static String respell(String location) {
        return location.replaceFirst("^s3[an]://", "s3://");
    }

    /** In reverse order, a prefix comes before the shorter ones that it starts with. */
    @Override
    public Map<String, String> properties(String location) {
        Grant current = grant;
        String spelled = respell(location);
        for (Map.Entry<String, Map<String, String>> credential :
                current.byPrefix().entrySet()) {
            if (Locations.child(spelled, "").startsWith(credential.getKey())) {
                return credential.getValue();
            }
        }
        return current.config();
    }

    @Override
    public void renew() {
        grant = read(source.get(), grant.config());
    }
}
