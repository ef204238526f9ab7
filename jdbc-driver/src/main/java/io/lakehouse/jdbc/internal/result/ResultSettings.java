package io.lakehouse.jdbc.internal.result;

import java.sql.ResultSet;

/**
 * What a result takes over from its statement.
 *
 * @param maxFieldSize in bytes; zero for no limit
 */
public record ResultSettings(int fetchSize, int maxFieldSize, int holdability) {
    static final ResultSettings DEFAULT = new ResultSettings(0, 0, ResultSet.HOLD_CURSORS_OVER_COMMIT);
}
