package io.lakehouse.jdbc;

import io.lakehouse.jdbc.internal.RecordMethodCaches;
import io.lakehouse.jdbc.internal.SqlErrors;
import io.lakehouse.jdbc.internal.logging.Logging;
import io.lakehouse.planner.option.ConnectionUrl;
import io.lakehouse.planner.option.Option;
import io.lakehouse.planner.option.Options;
import io.lakehouse.storage.product.Product;
import io.lakehouse.storage.warehouse.Warehouses;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Map;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The driver for {@code jdbc:lakehouse:} URLs. It registers itself with {@link DriverManager}. */
public final class LakehouseDriver implements Driver {
    private static final LakehouseDriver REGISTERED = new LakehouseDriver();

    static {
        // Here, because DriverManager goes on to load Calcite's driver, which would start SLF4J with its warning.
        Logging.logger(LakehouseDriver.class).debug("Registering {} {}", Product.NAME, Product.VERSION);
        try {
            DriverManager.registerDriver(REGISTERED, LakehouseDriver::letGoOfClassLoader);
        } catch (SQLException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    /**
     * Takes the driver off {@link DriverManager}'s list, which would keep its class loader alive. A host that unloads
     * it calls this, or {@code DriverManager.deregisterDriver}, after it has closed the last connection.
     */
    public static void deregister() throws SQLException {
        DriverManager.deregisterDriver(REGISTERED);
    }

    private static void letGoOfClassLoader() {
        Warehouses.deregisterDatabaseDrivers();
        RecordMethodCaches.displace();
    }

    @Override
    public boolean acceptsURL(@Nullable String url) {
        return ConnectionUrl.accepts(url);
    }

    @Override
    public @Nullable Connection connect(String url, @Nullable Properties properties) throws SQLException {
        return acceptsURL(SqlErrors.required(url, "The URL")) ? LakehouseConnection.open(url, properties) : null;
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(@Nullable String url, @Nullable Properties properties)
            throws SQLException {
        String known = url != null && acceptsURL(url) ? url : ConnectionUrl.PREFIX;
        // A tool asks while the user is still typing, so nothing is refused until it connects.
        Map<String, String> typed = ConnectionUrl.uncheckedOptions(known, properties);
        return Options.all().stream().map(option -> describe(option, typed)).toArray(DriverPropertyInfo[]::new);
    }

    private static DriverPropertyInfo describe(Option<?> option, Map<String, String> typed) {
        String value = option.isSecret() ? "" : typed.getOrDefault(option.name(), option.defaultText());
        DriverPropertyInfo info = new DriverPropertyInfo(option.name(), value);
        info.description = option.description();
        if (!option.choices().isEmpty()) {
            info.choices = option.choices().toArray(String[]::new);
        }
        return info;
    }

    @Override
    public int getMajorVersion() {
        return Product.MAJOR_VERSION;
    }

    @Override
    public int getMinorVersion() {
        return Product.MINOR_VERSION;
    }

    /** False: compliance asks for stored procedures, privileges and key constraints. */
    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw SqlErrors.unsupported("java.util.logging: it logs through SLF4J");
    }
}
