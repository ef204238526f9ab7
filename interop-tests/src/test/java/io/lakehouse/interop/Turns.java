package io.lakehouse.interop;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.peer.SparkPeer;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Spark and Lakehouse taking turns on one table. After each step both must read the same rows.
 *
 * <p>Statements write {@code $t} for the table, which each engine names in its own way.
 */
final class Turns {
    private final SparkPeer spark;
    private final Connection connection;
    private final String sparkName;
    private final String ourName;
    private String columns = "*";

    Turns(SparkPeer spark, Connection connection, String sparkName, String ourName) {
        this.spark = spark;
        this.connection = connection;
        this.sparkName = sparkName;
        this.ourName = ourName;
    }

    /** Sets the select list of the comparisons that follow. */
    void compare(String selectList) {
        columns = selectList;
    }

    void ours(String sql, int expectedRows) throws SQLException {
        oursUnchecked(sql);
        agree("our " + sql, expectedRows);
    }

    void sparks(String sql, int expectedRows) throws SQLException {
        sparkRows(sql);
        agree("Spark's " + sql, expectedRows);
    }

    void oursUnchecked(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql.replace("$t", ourName));
        }
    }

    /** Runs a query on both engines, and returns the rows that both gave. */
    List<String> agreeOn(String query) throws SQLException {
        List<String> rows = ourRows(query);
        assertThat(rows).as(query).containsExactlyInAnyOrderElementsOf(sparkRows(query));
        return rows;
    }

    List<String> sparkRows(String sql) {
        return spark.sql(sql.replace("$t", sparkName));
    }

    List<String> ourRows(String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query.replace("$t", ourName))) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                List<String> cells = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    cells.add(Objects.toString(result.getString(column), "NULL"));
                }
                rows.add(String.join("\t", cells));
            }
            return rows;
        }
    }

    private void agree(String step, int expectedRows) throws SQLException {
        String query = "SELECT " + columns + " FROM $t";
        assertThat(ourRows(query))
                .as("after " + step)
                .containsExactlyInAnyOrderElementsOf(sparkRows(query))
                .hasSize(expectedRows);
    }
}
