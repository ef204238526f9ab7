package io.lakehouse.sqllogic.catalog;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import org.sqlite.JDBC;

/** SQLite under {@code jdbc:breaking:}, as a server with a password whose connections break at chosen commits. */
final class BreakingDriver extends JDBC implements AutoCloseable {
    static final String PREFIX = "jdbc:breaking:";
    static final String PASSWORD = "right-password";

    /** For each of the next commits, whether it is carried out before the connection breaks. */
    private final Queue<Boolean> breaks = new ConcurrentLinkedQueue<>();

    BreakingDriver() throws SQLException {
        DriverManager.registerDriver(this);
    }

    void breakNextCommit(boolean afterCommitting) {
        breaks.add(afterCommitting);
    }

    @Override
    public boolean acceptsURL(String url) {
        return url.startsWith(PREFIX);
    }

    @Override
    public @Nullable Connection connect(String url, Properties properties) throws SQLException {
        if (!acceptsURL(url)) {
            return null;
        }
        String[] parts = url.substring(PREFIX.length()).split(";password=", 2);
        String password = parts.length > 1 ? parts[1] : properties.getProperty("password");
        if (!PASSWORD.equals(password)) {
            throw new SQLException("Wrong password " + password + " for " + url, "28P01");
        }
        Connection real = DriverManager.getConnection("jdbc:sqlite:" + parts[0]);
        InvocationHandler handler = (proxy, method, arguments) -> {
            if (method.getName().equals("commit") && !breaks.isEmpty()) {
                if (breaks.remove()) {
                    real.commit();
                }
                real.close();
                throw new SQLException("Connection reset", "08006");
            }
            try {
                return method.invoke(real, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        };
        return (Connection)
                Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {Connection.class}, handler);
    }

    @Override
    public void close() throws SQLException {
        DriverManager.deregisterDriver(this);
    }
}
