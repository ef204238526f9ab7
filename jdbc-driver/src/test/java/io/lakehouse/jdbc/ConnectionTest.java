package io.lakehouse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.planner.option.ConnectionUrl;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;

class ConnectionTest extends DriverTestBase {
    @Test
    void theDriverLeavesOtherUrlsAloneAndIgnoresUnknownProperties() throws SQLException {
        Driver driver = new LakehouseDriver();
        Properties properties = new Properties();
        properties.putAll(Map.of("user", "anyone", "password", "x", "schema", "sales", "threads", 1));

        assertThat(driver.connect("jdbc:other:x", properties)).isNull();
        try (Connection other = driver.connect("jdbc:lakehouse:temp:properties", properties)) {
            assertThat(other.getSchema()).isEqualTo("sales");
        }
        assertThat(driver.getPropertyInfo("jdbc:lakehouse:x?timezone=+02:00", properties))
                .extracting(info -> info.name + "=" + info.value)
                .contains("timezone=+02:00", "threads=1", "read_only=false");
    }

    @Test
    void aBadUrlSaysWhatIsWrong() {
        assertFails("22023", () -> connect("treads=2"), "treads", "threads");
        assertFails("22023", () -> connect("threads"), "needs a value");
        assertFails("22023", () -> connect("schema=100%"), "%25");
        assertFails("22023", () -> DriverManager.getConnection("jdbc:lakehouse:"));
    }

    @Test
    void secretsAreLeftOutOfTheUrl() {
        assertThat(ConnectionUrl.parse("jdbc:lakehouse:s3://b/w?token=t&schema=a%26b&s3.secret-access-key=k"))
                .hasToString("jdbc:lakehouse:s3://b/w?schema=a%26b");
    }

    @Test
    void othersSeeATransactionOnlyOnceItCommits() throws SQLException {
        statement.execute("CREATE TABLE t (id INT)");
        try (Connection writer = connect("")) {
            writer.setAutoCommit(false);
            writer.createStatement().execute("INSERT INTO t VALUES (1)");
            assertThat(rows("SELECT * FROM t")).isEmpty();
            writer.commit();
            writer.createStatement().execute("INSERT INTO t VALUES (2)");
            writer.rollback();
            writer.createStatement().execute("INSERT INTO t VALUES (3)");
        }
        assertThat(rows("SELECT * FROM t")).containsExactly("1");
    }

    @Test
    void theCallsOfAPoolSucceed() throws SQLException {
        connection.setReadOnly(true);
        assertFails("25006", () -> statement.execute("CREATE TABLE t (id INT)"));
        connection.setReadOnly(false);
        connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
        connection.setClientInfo("ApplicationName", "test");
        connection.setNetworkTimeout(Runnable::run, 1000);
        connection.commit();
        connection.rollback();

        assertThat(connection.getTransactionIsolation()).isEqualTo(Connection.TRANSACTION_REPEATABLE_READ);
        assertThat(connection.isValid(1)).isTrue();
        assertThat(warehouse).isEmptyDirectory();
    }

    @Test
    void closingClosesStatementsAndResults() throws SQLException {
        ResultSet result = row("SELECT * FROM generate_series(1, 1000000000)");
        connection.close();

        assertThat(result.isClosed()).isTrue();
        assertThat(connection.isValid(0)).isFalse();
        assertFails("08003", () -> statement.execute("SELECT 1"));
        assertFails("08003", connection::createStatement);
    }

    @Test
    void whatIsClosedRefusesEvenItsSettings() throws SQLException {
        statement.close();
        assertFails("55000", statement::getMaxRows);
        connection.close();
        assertFails("08003", connection::getWarnings);
        assertThat(connection.isValid(0)).isFalse();
    }

    @Test
    void aDataSourceConnects() throws SQLException {
        try (Connection other = new LakehouseDataSource("jdbc:lakehouse:" + warehouse).getConnection()) {
            assertThat(rows(other.createStatement().executeQuery("SELECT 1"))).containsExactly("1");
        }
        assertFails("22023", () -> new LakehouseDataSource().getConnection(), "jdbc:lakehouse:");
    }

    @Test
    void theOptionsAreListedEvenIfOneIsWrong() throws SQLException {
        Properties properties = new Properties();
        properties.put("read_only", "true");
        String url = "jdbc:lakehouse:{folder}?threads=x&unknown=1&branch&schema=100%&timezone=%2B02:00&token=t";
        assertThat(new LakehouseDriver().getPropertyInfo(url, properties))
                .extracting(info -> info.name + "=" + info.value)
                .contains("threads=x", "timezone=+02:00", "read_only=true", "schema=main", "token=");
    }
}
