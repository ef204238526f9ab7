package io.lakehouse.sqllogic.sqlite;

import java.util.List;

/** One record of a file of SQLite's suite. */
sealed interface SuiteRecord {
    /** A statement that sets up tables. */
    record Setup(String sql) implements SuiteRecord {}

    /**
     * A query and its answer.
     *
     * @param types a letter for each column: I, R or T
     * @param sort {@code nosort}, {@code rowsort} or {@code valuesort}
     * @param expected one value a line, or one line that gives their number and hash
     */
    record Query(int line, String sql, String types, String sort, List<String> expected) implements SuiteRecord {}
}
