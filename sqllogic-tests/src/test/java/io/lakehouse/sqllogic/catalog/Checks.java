package io.lakehouse.sqllogic.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.lakehouse.sqllogic.write.Client;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.sql.SQLException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** What the tests of catalogs share. */
public final class Checks {
    private Checks() {}

    public static void run(Client client, String... statements) throws SQLException {
        for (String sql : statements) {
            client.execute(sql);
        }
    }

    /** Runs statements as a rival, from within a server's fault. */
    public static void runElsewhere(String url, String... statements) {
        try (Client rival = new Client(url)) {
            run(rival, statements);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Returns all that a log would show of the failure. */
    public static String fails(String sqlState, String messagePart, ThrowingCallable action) {
        SQLException failure = catchThrowableOfType(SQLException.class, action);
        assertThat((Throwable) failure).isNotNull().hasMessageContaining(messagePart);
        assertThat(failure.getSQLState()).as(failure.getMessage()).isEqualTo(sqlState);
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        return trace.toString();
    }

    /** An address on which nothing listens any more. */
    public static String deadAddress() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return "http://127.0.0.1:" + socket.getLocalPort();
        }
    }
}
