package io.lakehouse.jdbc.internal.logging;

import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.ILoggerFactory;
import org.slf4j.IMarkerFactory;
import org.slf4j.Logger;
import org.slf4j.helpers.BasicMarkerFactory;
import org.slf4j.helpers.NOPLogger;
import org.slf4j.helpers.NOPMDCAdapter;
import org.slf4j.spi.MDCAdapter;
import org.slf4j.spi.SLF4JServiceProvider;

/**
 * The provider of the single jar's relocated SLF4J. It logs to the application's own SLF4J if the jar's class loader
 * sees one that has a provider, and otherwise nowhere. Its service file has the relocated name, so the ordinary
 * artifact never uses it.
 */
public final class HostLogging implements SLF4JServiceProvider {
    /** Joined at run time, since relocation would rewrite a constant. */
    private static final String HOST_API = String.join(".", "org", "slf4j");

    private final ClassLoader loader = HostLogging.class.getClassLoader();
    private final IMarkerFactory markers = new BasicMarkerFactory();
    private final Map<String, Logger> loggers = new ConcurrentHashMap<>();

    @Override
    public ILoggerFactory getLoggerFactory() {
        return this::logger;
    }

    /** Not {@code computeIfAbsent}: the host's logging may itself connect, and so come back here. */
    private Logger logger(String name) {
        Logger logger = loggers.get(name);
        if (logger == null) {
            logger = hostLogger(name);
            loggers.put(name, logger);
        }
        return logger;
    }

    private Logger hostLogger(String name) {
        try {
            Class<?> factory = Class.forName(HOST_API + ".LoggerFactory", false, loader);
            if (!Logging.hasProvider(HOST_API, factory.getClassLoader())) {
                return NOPLogger.NOP_LOGGER;
            }
            Method getLogger = factory.getMethod("getLogger", String.class);
            return new HostLogger(name, getLogger.invoke(null, name), getLogger.getReturnType());
        } catch (ReflectiveOperationException | LinkageError e) {
            return NOPLogger.NOP_LOGGER;
        }
    }

    @Override
    public IMarkerFactory getMarkerFactory() {
        return markers;
    }

    @Override
    public MDCAdapter getMDCAdapter() {
        return new NOPMDCAdapter();
    }

    @Override
    public String getRequestedApiVersion() {
        return "2.0.99";
    }

    @Override
    public void initialize() {}
}
