package io.lakehouse.jdbc;

import io.lakehouse.jdbc.internal.SelfWrapper;
import io.lakehouse.jdbc.internal.SqlErrors;
import io.lakehouse.planner.option.ConnectionUrl;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A data source for one URL. It does not pool connections; they are cheap to open. */
public final class LakehouseDataSource extends SelfWrapper implements DataSource {
    private volatile String url = "";
    private volatile int loginTimeout;
    private volatile @Nullable PrintWriter logWriter;

    /** For containers that call {@link #setUrl} afterwards. */
    public LakehouseDataSource() {}

    public LakehouseDataSource(String url) {
        this.url = url;
    }

    public String getUrl() {
        return url;
    }

    public void setUrl(String url) {
        this.url = url;
    }

    @Override
    public Connection getConnection() throws SQLException {
        if (!ConnectionUrl.accepts(url)) {
            throw SqlErrors.invalidArgument("The data source needs a URL that starts with " + ConnectionUrl.PREFIX);
        }
        return LakehouseConnection.open(url, null);
    }

    /** Ignores the user and the password: there are no accounts. */
    @Override
    public Connection getConnection(@Nullable String user, @Nullable String password) throws SQLException {
        return getConnection();
    }

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return logWriter;
    }

    @Override
    public void setLogWriter(@Nullable PrintWriter logWriter) {
        this.logWriter = logWriter;
    }

    @Override
    public int getLoginTimeout() {
        return loginTimeout;
    }

    @Override
    public void setLoginTimeout(int seconds) {
        loginTimeout = seconds;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        return new LakehouseDriver().getParentLogger();
    }
}
