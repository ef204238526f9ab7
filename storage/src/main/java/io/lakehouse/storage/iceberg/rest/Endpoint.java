package io.lakehouse.storage.iceberg.rest;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The operations of the protocol that we use, spelt as a server's configuration lists them. */
enum Endpoint {
    LIST_NAMESPACES("GET", "namespaces"),
    CREATE_NAMESPACE("POST", "namespaces"),
    LOAD_NAMESPACE("GET", "namespaces/{namespace}"),
    DROP_NAMESPACE("DELETE", "namespaces/{namespace}"),
    LIST_TABLES("GET", "namespaces/{namespace}/tables"),
    CREATE_TABLE("POST", "namespaces/{namespace}/tables"),
    LOAD_TABLE("GET", "namespaces/{namespace}/tables/{table}"),
    TABLE_EXISTS("HEAD", "namespaces/{namespace}/tables/{table}"),
    UPDATE_TABLE("POST", "namespaces/{namespace}/tables/{table}"),
    DROP_TABLE("DELETE", "namespaces/{namespace}/tables/{table}"),
    LOAD_CREDENTIALS("GET", "namespaces/{namespace}/tables/{table}/credentials"),
    REGISTER_TABLE("POST", "namespaces/{namespace}/register"),
    RENAME_TABLE("POST", "tables/rename"),
    COMMIT_TRANSACTION("POST", "transactions/commit"),
    LIST_VIEWS("GET", "namespaces/{namespace}/views"),
    CREATE_VIEW("POST", "namespaces/{namespace}/views"),
    LOAD_VIEW("GET", "namespaces/{namespace}/views/{view}"),
    REPLACE_VIEW("POST", "namespaces/{namespace}/views/{view}"),
    DROP_VIEW("DELETE", "namespaces/{namespace}/views/{view}"),
    RENAME_VIEW("POST", "views/rename");

    private final String method;
    private final String template;

    Endpoint(String method, String template) {
        this.method = method;
        this.template = template;
    }

    /** Those that a server has, given its list of them. One that gives no list has the protocol's first set. */
    static Set<Endpoint> supported(List<String> advertised, boolean assumeViews) {
        Set<Endpoint> supported = EnumSet.allOf(Endpoint.class);
        if (advertised.isEmpty()) {
            supported.removeAll(Set.of(TABLE_EXISTS, LOAD_CREDENTIALS));
            supported.removeIf(endpoint -> !assumeViews && endpoint.template.contains("views"));
        } else {
            supported.removeIf(
                    endpoint -> !advertised.contains(endpoint.method + " /v1/{prefix}/" + endpoint.template));
        }
        return supported;
    }

    String method() {
        return method;
    }

    boolean isRead() {
        return method.equals("GET") || method.equals("HEAD");
    }

    /** The path below the prefix, given names that are already encoded. */
    String path(String namespace, String name) {
        return template.replace("{namespace}", namespace)
                .replace("{table}", name)
                .replace("{view}", name);
    }

    /** What messages call it. */
    String description() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
