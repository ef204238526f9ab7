package io.lakehouse.interop;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.testing.S3Server;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A local folder and a bucket in one connection. */
class AttachInteropTest {
    @TempDir
    Path folder;

    @Test
    void aBucketIsAttachedWithItsOwnKeysOrTheConnections() throws SQLException {
        try (S3Server server = S3Server.start()) {
            String bucket = "s3://" + server.newBucket() + "/warehouse";
            assertThat(last("jdbc:lakehouse:" + folder, """
                            ATTACH '%s?%s' AS lake;
                            CREATE TABLE shops AS SELECT 1 AS id, 'Oslo' AS name;
                            CREATE TABLE lake.main.sales AS SELECT id, id * 10 AS amount FROM shops;
                            SELECT name || amount FROM shops JOIN lake.main.sales USING (id)""".formatted(bucket, server.urlOptions())))
                    .isEqualTo("Oslo10");
            assertThat(last(
                            "jdbc:lakehouse:" + folder + "?" + server.urlOptions(),
                            "ATTACH '" + bucket + "' AS lake; SELECT amount FROM lake.main.sales"))
                    .isEqualTo("10");
        }
    }

    /** The value that the one query of a script gives. */
    private static String last(String url, String script) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            boolean hasRows = statement.execute(script);
            while (!hasRows && statement.getUpdateCount() >= 0) {
                hasRows = statement.getMoreResults();
            }
            ResultSet result = statement.getResultSet();
            assertThat(result.next()).isTrue();
            return result.getString(1);
        }
    }
}
