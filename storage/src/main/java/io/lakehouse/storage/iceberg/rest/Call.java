package io.lakehouse.storage.iceberg.rest;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakehouse.storage.catalog.TableName;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One use of an endpoint.
 *
 * @param schema empty if the path names none
 * @param name of a table or view; empty if the path names none
 */
record Call(
        Endpoint endpoint,
        String schema,
        String name,
        Map<String, String> query,
        @Nullable JsonNode body) {
    static Call to(Endpoint endpoint) {
        return to(endpoint, "");
    }

    static Call to(Endpoint endpoint, String schema) {
        return new Call(endpoint, schema, "", Map.of(), null);
    }

    static Call to(Endpoint endpoint, TableName name) {
        return new Call(endpoint, name.schema(), name.name(), Map.of(), null);
    }

    Call with(String parameter, String value) {
        Map<String, String> more = new TreeMap<>(query);
        more.put(parameter, value);
        return new Call(endpoint, schema, name, more, body);
    }

    Call with(JsonNode newBody) {
        return new Call(endpoint, schema, name, query, newBody);
    }

    /** Such as {@code load table (sales.orders)}. */
    @Override
    public String toString() {
        String subject = name.isEmpty() ? schema : schema + "." + name;
        return endpoint.description() + (subject.isEmpty() ? "" : " (" + subject + ")");
    }
}
