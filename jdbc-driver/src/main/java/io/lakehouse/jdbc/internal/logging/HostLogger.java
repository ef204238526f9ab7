package io.lakehouse.jdbc.internal.logging;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;

/**
 * Hands messages to a logger of another copy of SLF4J.
 *
 * <p>The libraries in the jar log nothing below INFO. Relocation puts their loggers under {@code io.lakehouse}, so
 * whoever turned on our DEBUG would also get the HTTP client's, which prints tokens and the bytes of tables.
 */
final class HostLogger extends LegacyAbstractLogger {
    private static final long serialVersionUID = 1;

    private final boolean isOwn;
    private final transient Object target;
    private final transient Map<Level, Methods> methods = new EnumMap<>(Level.class);

    private record Methods(Method isEnabled, Method log) {}

    /** The target implements the interface, which is that copy's {@code Logger}. */
    HostLogger(String name, Object target, Class<?> loggerInterface) throws NoSuchMethodException {
        this.name = name;
        this.isOwn = name.startsWith("io.lakehouse.") && !name.startsWith("io.lakehouse.shaded.");
        this.target = target;
        for (Level level : Level.values()) {
            String word = level.name().toLowerCase(Locale.ROOT);
            Method isEnabled = loggerInterface.getMethod("is" + level.name().charAt(0) + word.substring(1) + "Enabled");
            methods.put(level, new Methods(isEnabled, loggerInterface.getMethod(word, String.class, Throwable.class)));
        }
    }

    @Override
    public boolean isTraceEnabled() {
        return isOwn && isEnabled(Level.TRACE);
    }

    @Override
    public boolean isDebugEnabled() {
        return isOwn && isEnabled(Level.DEBUG);
    }

    @Override
    public boolean isInfoEnabled() {
        return isEnabled(Level.INFO);
    }

    @Override
    public boolean isWarnEnabled() {
        return isEnabled(Level.WARN);
    }

    @Override
    public boolean isErrorEnabled() {
        return isEnabled(Level.ERROR);
    }

    @Override
    protected @Nullable String getFullyQualifiedCallerName() {
        return null;
    }

    @Override
    protected void handleNormalizedLoggingCall(
            Level level,
            @Nullable Marker marker,
            String pattern,
            Object @Nullable [] arguments,
            @Nullable Throwable failure) {
        call(requireNonNull(methods.get(level)).log(), MessageFormatter.basicArrayFormat(pattern, arguments), failure);
    }

    private boolean isEnabled(Level level) {
        return Boolean.TRUE.equals(call(requireNonNull(methods.get(level)).isEnabled()));
    }

    /** A logger that fails must not fail a statement. */
    private @Nullable Object call(Method method, @Nullable Object... arguments) {
        try {
            return method.invoke(target, arguments);
        } catch (ReflectiveOperationException e) {
            return null;
        }
    }
}
