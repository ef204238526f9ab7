package io.lakehouse.benchmarks.suite;

import io.lakehouse.benchmarks.measure.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/**
 * A query of a suite.
 *
 * @param setUp statements, such as CREATE VIEW, that run once before it and are not timed
 */
public record Query(String name, List<String> setUp, String sql) {
    public void setUpOn(Connection connection) throws SQLException {
        for (String statement : setUp) {
            Sql.execute(connection, statement);
        }
    }
}
