package io.lakehouse.planner.option;

import static io.lakehouse.planner.option.Option.Scope.CONNECTION;

import io.lakehouse.storage.http.Service;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The part of the table of options that chooses a catalog, and says how to reach it. */
final class CatalogOptions {
    private static final int MAX_PAGE_SIZE = 100_000;
    private static final int MAX_TIMEOUT_SECONDS = 3600;
    private static final Pattern FAMILY = Pattern.compile("(header|jdbc)\\.[\\w.-]+");

    static final List<Option<?>> ALL = List.of(
            new Option<>(
                    "catalog",
                    CONNECTION,
                    OptionType.oneOf("directory", "rest", "glue", "jdbc").optional(),
                    "",
                    "What keeps track of the tables. By default, rest for an HTTP address and otherwise directory."),
            new Option<>(
                    "catalog.timeout",
                    CONNECTION,
                    OptionType.integer(1, MAX_TIMEOUT_SECONDS),
                    String.valueOf(Service.DEFAULT_TIMEOUT_SECONDS),
                    "The seconds to wait for an answer from the catalog."),
            text("warehouse", "a name or location", "The warehouse to ask a REST catalog for."),
            text("prefix", "a path", "The path after /v1, for a REST catalog that does not give its own."),
            secret("token", "A bearer token for a REST catalog."),
            secret("credential", "An OAuth2 client, as id:secret, with which to get and renew tokens."),
            text("oauth2-server-uri", "a URL", "Where to get tokens. By default, /v1/oauth/tokens of the catalog."),
            text("scope", "OAuth2 scopes", "The scope of those tokens. By default, catalog."),
            text("audience", "a name", "The audience of those tokens."),
            text("resource", "a URI", "The resource that those tokens are for."),
            new Option<>(
                    "rest.sigv4-enabled",
                    CONNECTION,
                    OptionType.bool(),
                    "false",
                    "Signs the requests to a REST catalog with the AWS credentials."),
            new Option<>(
                    "rest.auth.type",
                    CONNECTION,
                    OptionType.oneOf("oauth2", "sigv4"),
                    "oauth2",
                    "With sigv4, the same as rest.sigv4-enabled."),
            text("rest.signing-name", "a service's name", "Such as s3tables or glue. By default, execute-api."),
            text("rest.signing-region", "a region's name", "The region to sign for. By default, client.region."),
            new Option<>(
                    "rest-page-size",
                    CONNECTION,
                    OptionType.integer(1, MAX_PAGE_SIZE).optional(),
                    "",
                    "The names to ask a REST catalog for at a time. By default, the server decides."),
            text("glue.endpoint", "a URL", "An endpoint of Glue other than the region's own."),
            text("glue.id", "an account's id", "The Glue catalog to use. By default, that of the caller's account."),
            secret("catalog.uri", "The JDBC URL of the database that holds a JDBC catalog."),
            text(
                    "catalog.name",
                    "a name",
                    "The JDBC catalog's name. By default, the database's only one, or lakehouse."),
            text("jdbc.user", "a name", "The user of that database."),
            secret("jdbc.password", "That user's password."),
            new Option<>(
                    "jdbc.schema-version",
                    CONNECTION,
                    OptionType.oneOf("V0", "V1").optional(),
                    "",
                    "The layout of a JDBC catalog. V1, which can hold views, upgrades a V0 database. By default, a new"
                            + " database gets V1 and an old one stays as it is."));

    private CatalogOptions() {}

    /** An option whose name the user completes: an HTTP header, or a property of the catalog's JDBC driver. */
    static Optional<Option<?>> ofFamily(String name) {
        return FAMILY.matcher(name).matches() ? Optional.of(secret(name, "")) : Optional.empty();
    }

    private static Option<?> text(String name, String expectation, String description) {
        return new Option<>(name, CONNECTION, OptionType.text(expectation).optional(), "", description);
    }

    private static Option<?> secret(String name, String description) {
        return new Option<>(name, CONNECTION, OptionType.secret(), "", description);
    }
}
