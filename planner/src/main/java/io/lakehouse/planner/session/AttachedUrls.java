package io.lakehouse.planner.session;

import io.lakehouse.planner.catalog.Attachment;
import io.lakehouse.planner.catalog.Warehouse;
import io.lakehouse.planner.option.ConnectionUrl;
import io.lakehouse.planner.option.Option;
import io.lakehouse.planner.option.Options;
import io.lakehouse.planner.option.Settings;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Opens the warehouse that an ATTACH statement names. */
final class AttachedUrls {
    private static final Pattern STORAGE_OPTION = Pattern.compile("(?i)(s3|client)\\..*");
    private static final Pattern OTHER_DRIVER = Pattern.compile("(?i)jdbc:");
    private static final Pattern REST_CATALOG = Pattern.compile("(?i)https?://.*");

    private AttachedUrls() {}

    /** The caller closes the warehouse. */
    static Attachment open(String url, String name, Settings session) {
        if (!session.get(Options.EXTERNAL_ACCESS)) {
            throw new LakehouseException(
                    ErrorCode.ACCESS_DENIED, "ATTACH reaches outside the warehouse, and external_access is false");
        }
        ConnectionUrl parsed = ConnectionUrl.parse(url);
        if (OTHER_DRIVER.matcher(parsed.location()).lookingAt()) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED, "ATTACH takes a Lakehouse warehouse, not the URL of another JDBC driver");
        }
        Settings settings = settings(parsed, session);
        Warehouse warehouse = Warehouse.open(parsed.location(), settings);
        try {
            return new Attachment(name, warehouse, settings);
        } catch (RuntimeException e) {
            warehouse.close();
            throw e;
        }
    }

    private static Settings settings(ConnectionUrl url, Settings session) {
        url.options().keySet().forEach(AttachedUrls::requireOfWarehouse);
        Settings settings = Settings.of(url.options(), inheritedStorageOptions(url, session));
        return session.get(Options.READ_ONLY) ? settings.with(Options.READ_ONLY, "true") : settings;
    }

    private static void requireOfWarehouse(String name) {
        Option<?> option = Options.find(name).orElse(null);
        boolean ofSession = option != null && option.scope() == Option.Scope.SESSION && !option.equals(Options.SCHEMA);
        if (ofSession || Options.SIMPLE_TYPES.equals(option)) {
            throw new LakehouseException(
                    ErrorCode.INVALID_OPTION,
                    "Option '" + name + "' holds for the whole connection, so the URL of ATTACH cannot give it");
        }
    }

    /**
     * All of the connection's or none, so that its keys are never used with an endpoint that was not given beside them.
     * A REST catalog may name an endpoint of its own.
     */
    private static Map<String, String> inheritedStorageOptions(ConnectionUrl url, Settings session) {
        if (REST_CATALOG.matcher(url.location()).matches()
                || url.options().keySet().stream().anyMatch(STORAGE_OPTION.asMatchPredicate())) {
            return Map.of();
        }
        return Options.all().stream()
                .filter(option -> STORAGE_OPTION.matcher(option.name()).matches())
                .collect(Collectors.toMap(Option::name, session::text));
    }
}
