package io.lakehouse.jdbc.internal;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.IntStream;

/** Refuses a number that is none of the constants which JDBC defines for a purpose. */
public final class Constants {
    private Constants() {}

    public static void checkHoldability(int given) throws SQLException {
        check(given, "a holdability", ResultSet.HOLD_CURSORS_OVER_COMMIT, ResultSet.CLOSE_CURSORS_AT_COMMIT);
    }

    public static void checkFetchDirection(int given) throws SQLException {
        check(given, "a fetch direction", ResultSet.FETCH_FORWARD, ResultSet.FETCH_REVERSE, ResultSet.FETCH_UNKNOWN);
    }

    public static void checkGeneratedKeys(int given) throws SQLException {
        check(given, "a choice of generated keys", Statement.RETURN_GENERATED_KEYS, Statement.NO_GENERATED_KEYS);
    }

    public static void checkFateOfResult(int given) throws SQLException {
        check(
                given,
                "a way to treat the current result",
                Statement.CLOSE_CURRENT_RESULT,
                Statement.KEEP_CURRENT_RESULT,
                Statement.CLOSE_ALL_RESULTS);
    }

    private static void check(int given, String what, int... known) throws SQLException {
        if (IntStream.of(known).noneMatch(constant -> constant == given)) {
            throw SqlErrors.invalidArgument(given + " is not " + what);
        }
    }
}
