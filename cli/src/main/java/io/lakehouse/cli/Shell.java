package io.lakehouse.cli;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Runs statements on a connection and prints what they give. */
final class Shell {
    private static final Set<String> QUIT_WORDS = Set.of("quit", "exit", "\\q");
    private static final Pattern CHANGES_ROWS = Pattern.compile("(?i)(INSERT|UPDATE|DELETE|MERGE)\\b");

    private final Connection connection;
    private final PrintWriter out;
    private final PrintWriter err;

    Shell(Connection connection, PrintWriter out, PrintWriter err) {
        this.connection = connection;
        this.out = out;
        this.err = err;
    }

    /** Stops at the first statement that fails, and returns whether none did. */
    boolean runScript(BufferedReader script, String name) throws IOException {
        StatementBuffer buffer = new StatementBuffer();
        for (String line = script.readLine(); line != null; line = script.readLine()) {
            for (StatementBuffer.Entry statement : buffer.add(line)) {
                if (!run(statement, name)) {
                    return false;
                }
            }
        }
        if (buffer.inComment()) {
            err.println("Error: " + name + " ends inside a /* comment");
            return false;
        }
        return buffer.flush().map(last -> run(last, name)).orElse(true);
    }

    /** Prompts for statements until the input ends or the user quits. */
    void converse(BufferedReader input) throws IOException {
        out.println("End each statement with a semicolon. Type quit to leave.");
        StatementBuffer buffer = new StatementBuffer();
        while (true) {
            out.print(buffer.hasStatement() ? "        -> " : "lakehouse> ");
            out.flush();
            String line = input.readLine();
            if (line == null || (!buffer.hasStatement() && isQuit(line))) {
                return;
            }
            for (StatementBuffer.Entry statement : buffer.add(line)) {
                execute(statement.sql(), "Error");
            }
        }
    }

    private static boolean isQuit(String line) {
        return QUIT_WORDS.contains(line.replace(";", "").strip().toLowerCase(Locale.ROOT));
    }

    private boolean run(StatementBuffer.Entry statement, String scriptName) {
        return execute(statement.sql(), "Error in the statement at line " + statement.line() + " of " + scriptName);
    }

    private boolean execute(String sql, String errorHeading) {
        try (Statement statement = connection.createStatement()) {
            if (statement.execute(sql)) {
                new TablePrinter(out).print(statement.getResultSet());
            } else if (statement.getLargeUpdateCount() > 0
                    || CHANGES_ROWS.matcher(sql).lookingAt()) {
                out.println(TablePrinter.rowCount(statement.getLargeUpdateCount()) + " changed");
            } else {
                out.println("OK");
            }
            out.flush();
            return true;
        } catch (SQLException e) {
            out.flush();
            err.println(errorHeading + ": " + e.getMessage());
            return false;
        }
    }
}
