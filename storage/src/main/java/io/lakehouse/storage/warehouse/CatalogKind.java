package io.lakehouse.storage.warehouse;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.Locale;
import java.util.Map;

/** What keeps track of a warehouse's tables. */
enum CatalogKind {
    DIRECTORY,
    REST,
    GLUE,
    JDBC;

    /** Refuses options that show that another kind was meant, rather than write a table where nobody would look. */
    static CatalogKind of(String location, Map<String, String> options) {
        boolean isHttp = location.matches("(?is)https?://.*");
        String name = options.getOrDefault("catalog", isHttp ? "rest" : "directory");
        CatalogKind kind = valueOf(name.strip().toUpperCase(Locale.ROOT));
        if (isHttp != (kind == REST)) {
            throw new LakehouseException(
                    ErrorCode.INVALID_OPTION,
                    "With catalog=" + name + " the URL must start with "
                            + (isHttp
                                    ? "the warehouse's directory or bucket"
                                    : "the catalog's http:// or https:// address"));
        }
        kind.requireFor(JDBC, "catalog.uri", options);
        kind.requireFor(GLUE, "glue.endpoint", options);
        kind.requireFor(GLUE, "glue.id", options);
        return kind;
    }

    private void requireFor(CatalogKind owner, String option, Map<String, String> options) {
        if (this != owner && options.containsKey(option)) {
            throw new LakehouseException(
                    ErrorCode.INVALID_OPTION,
                    "Option '" + option + "' needs catalog=" + owner.name().toLowerCase(Locale.ROOT));
        }
    }
}
