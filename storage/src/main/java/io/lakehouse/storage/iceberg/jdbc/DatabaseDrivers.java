package io.lakehouse.storage.iceberg.jdbc;

import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import org.slf4j.LoggerFactory;

/** Finds the driver of a catalog's database, and remembers which drivers registered themselves only because of that. */
public final class DatabaseDrivers {
    private static final List<Driver> BROUGHT_IN = new ArrayList<>();

    private DatabaseDrivers() {}

    /** Whether {@link DriverManager} has a driver for the URL, if need be after loading those beside ours. */
    static boolean provide(String url) {
        if (!isAccepted(url)) {
            loadThoseBesideOurs();
        }
        return isAccepted(url);
    }

    /** For when our class loader is unloaded, which they would prevent. The host does not know of them. */
    public static void deregister() {
        for (Driver driver : takeBroughtIn()) {
            try {
                DriverManager.deregisterDriver(driver);
            } catch (SQLException e) {
                LoggerFactory.getLogger(DatabaseDrivers.class).warn("Cannot deregister {}", driver, e);
            }
        }
    }

    private static List<Driver> takeBroughtIn() {
        synchronized (BROUGHT_IN) {
            List<Driver> drivers = List.copyOf(BROUGHT_IN);
            BROUGHT_IN.clear();
            return drivers;
        }
    }

    private static boolean isAccepted(String url) {
        return DriverManager.drivers().anyMatch(driver -> {
            try {
                return driver.acceptsURL(url);
            } catch (SQLException e) {
                return false;
            }
        });
    }

    /** A tool loads a connection's jars apart, where DriverManager has not looked. A driver registers itself. */
    private static void loadThoseBesideOurs() {
        ClassLoader ours = DatabaseDrivers.class.getClassLoader();
        List<Driver> before = DriverManager.drivers().toList();
        try {
            ServiceLoader.load(Driver.class, ours).forEach(driver -> {});
        } catch (ServiceConfigurationError brokenDriver) {
            // If it is the one that is needed, the caller reports it as missing.
        }
        List<Driver> added = DriverManager.drivers()
                .filter(driver -> !before.contains(driver) && driver.getClass().getClassLoader() == ours)
                .toList();
        synchronized (BROUGHT_IN) {
            BROUGHT_IN.addAll(added);
        }
    }
}
