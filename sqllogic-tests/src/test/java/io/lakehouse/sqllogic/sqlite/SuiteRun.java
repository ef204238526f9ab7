package io.lakehouse.sqllogic.sqlite;

import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;

/**
 * Runs one file of the suite in a warehouse of its own. The expected answers are SQLite's, which has habits of its own,
 * so each query that we fail is also put to DuckDB to tell those from our faults.
 */
final class SuiteRun {
    /** Starts the name of every cause that nothing explains. */
    static final String UNEXPLAINED = "UNEXPLAINED ";

    private static final Pattern VARYING_PARTS = Pattern.compile("^Line \\d+, column \\d+: |-?\\d+");

    private final String file;
    private final Tally tally;
    private final List<String> pendingSetup = new ArrayList<>();
    private final List<String> setupNotInDuckDb = new ArrayList<>();
    private Connection duckDb;

    SuiteRun(String file, Tally tally) {
        this.file = file;
        this.tally = tally;
    }

    /** Runs every statement, and one in every so many queries. */
    void run(int every) throws IOException, SQLException {
        int queries = 0;
        try (Connection connection =
                DriverManager.getConnection("jdbc:lakehouse:temp:sqlite-" + file.replace('/', '-'))) {
            for (SuiteRecord record : SuiteFiles.read(file)) {
                if (record instanceof SuiteRecord.Setup setup) {
                    pendingSetup.add(setup.sql());
                } else if (queries++ % every == 0) {
                    setUp(connection);
                    check((SuiteRecord.Query) record, connection);
                }
            }
        } finally {
            if (duckDb != null) {
                duckDb.close();
            }
        }
    }

    /** Leaves out keys and indexes, which we do not have, and joins the INSERTs of a table to save commits. */
    private void setUp(Connection connection) throws SQLException {
        List<String> statements = new ArrayList<>();
        Map<String, List<String>> rowsByTarget = new LinkedHashMap<>();
        for (String sql : pendingSetup) {
            int values = sql.indexOf("VALUES");
            if (sql.startsWith("INSERT") && values > 0) {
                rowsByTarget
                        .computeIfAbsent(sql.substring(0, values), added -> new ArrayList<>())
                        .add(sql.substring(values + "VALUES".length()));
            } else if (!sql.matches("(?s)CREATE (UNIQUE )?INDEX.*")) {
                drain(rowsByTarget, statements);
                statements.add(sql.replace(" PRIMARY KEY", ""));
            }
        }
        drain(rowsByTarget, statements);
        pendingSetup.clear();
        execute(statements, connection);
        setupNotInDuckDb.addAll(statements);
    }

    private static void drain(Map<String, List<String>> rowsByTarget, List<String> statements) {
        rowsByTarget.forEach((target, rows) -> statements.add(target + "VALUES" + String.join(",", rows)));
        rowsByTarget.clear();
    }

    private static void execute(List<String> statements, Connection connection) throws SQLException {
        for (String sql : statements) {
            try (Statement statement = connection.createStatement()) {
                statement.execute(sql);
            }
        }
    }

    private void check(SuiteRecord.Query query, Connection connection) throws SQLException {
        String example = file + ":" + query.line() + ": " + query.sql();
        try {
            List<String> actual = Answers.of(query, connection);
            if (actual.equals(query.expected())) {
                tally.pass();
            } else {
                tally.fail(
                        actual.equals(askDuckDb(query))
                                ? "another answer than SQLite's, but the same as DuckDB's"
                                : UNEXPLAINED + "wrong answer",
                        example + "\nexpected " + query.expected() + ", got " + actual);
            }
        } catch (SQLException failure) {
            String cause = "error " + failure.getSQLState() + ": "
                    + VARYING_PARTS.matcher(failure.getMessage()).replaceAll("#");
            // Class 22 is a value's fault: SQLite gives NULL or a wider type where standard SQL fails.
            tally.fail(failure.getSQLState().startsWith("22") ? cause : UNEXPLAINED + cause, example);
        }
    }

    /** DuckDB's answer, or its error as the only value. */
    private List<String> askDuckDb(SuiteRecord.Query query) throws SQLException {
        if (duckDb == null) {
            Properties settings = new Properties();
            settings.setProperty("autoinstall_known_extensions", "false");
            duckDb = DriverManager.getConnection("jdbc:duckdb:", settings);
            execute(List.of("SET integer_division = true"), duckDb);
        }
        execute(setupNotInDuckDb, duckDb);
        setupNotInDuckDb.clear();
        try {
            return Answers.of(query, duckDb);
        } catch (SQLException failure) {
            return List.of(failure.toString());
        }
    }
}
