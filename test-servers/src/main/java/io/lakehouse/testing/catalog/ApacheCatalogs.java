package io.lakehouse.testing.catalog;

import java.util.Map;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.rest.RESTCatalog;

/** Apache's own catalogs, as the other engine. The caller closes them. */
public final class ApacheCatalogs {
    private ApacheCatalogs() {}

    /** The layout is {@code V0} or {@code V1}. */
    public static JdbcCatalog jdbc(String name, String uri, String warehouse, String layout) {
        JdbcCatalog catalog = new JdbcCatalog();
        catalog.initialize(
                name,
                Map.of(
                        "uri", uri,
                        "warehouse", warehouse,
                        "jdbc.schema-version", layout,
                        "clients", "1",
                        "io-impl", PlainFileIo.class.getName()));
        return catalog;
    }

    public static RESTCatalog rest(String address) {
        RESTCatalog catalog = new RESTCatalog();
        catalog.initialize(
                "apache",
                Map.of(
                        "uri",
                        address,
                        "io-impl",
                        PlainFileIo.class.getName(),
                        "rest-metrics-reporting-enabled",
                        "false"));
        return catalog;
    }
}
