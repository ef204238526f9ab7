package io.lakehouse.jdbc.internal.logging;

import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts SLF4J, without the warning that it prints when the application has given it nowhere to log. */
public final class Logging {
    private static final String VERBOSITY = "slf4j.internal.verbosity";

    private Logging() {}

    /** Must come before any other use of SLF4J by the engine or its libraries. */
    public static synchronized Logger logger(Class<?> owner) {
        String api = LoggerFactory.class.getPackageName();
        if (System.getProperty(VERBOSITY) != null || hasProvider(api, LoggerFactory.class.getClassLoader())) {
            return LoggerFactory.getLogger(owner);
        }
        // SLF4J reads the property once, as it starts.
        System.setProperty(VERBOSITY, "ERROR");
        try {
            return LoggerFactory.getLogger(owner);
        } finally {
            System.clearProperty(VERBOSITY);
        }
    }

    /** Whether the SLF4J in a package, of version 1 or 2, will find something to log to. */
    static boolean hasProvider(String api, @Nullable ClassLoader loader) {
        return loader != null
                && (loader.getResource("META-INF/services/" + api + ".spi.SLF4JServiceProvider") != null
                        || loader.getResource(api.replace('.', '/') + "/impl/StaticLoggerBinder.class") != null);
    }
}
