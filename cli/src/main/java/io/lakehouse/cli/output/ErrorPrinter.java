package io.lakehouse.cli.output;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Prints a failure, and below it the line of the statement that it names, with a caret at the place. */
public final class ErrorPrinter {
    private static final Pattern PLACE = Pattern.compile("Line (\\d{1,9}), column (\\d{1,9}): ");
    private static final int CONTEXT_CHARACTERS = 50;
    private static final String INDENT = "  ";

    /** These take URLs, which may hold secrets, so their text is not repeated. */
    private static final Pattern PRIVATE = Pattern.compile("(?i)(ATTACH|SET\\W+spark)\\b");

    private ErrorPrinter() {}

    public static void print(String heading, String message, String sql, PrintWriter err) {
        // A message may quote a file's content.
        err.println(
                heading + ": " + message.lines().map(TerminalText::printable).collect(joining(System.lineSeparator())));
        Matcher place = PLACE.matcher(message);
        if (place.lookingAt() && !PRIVATE.matcher(sql).lookingAt()) {
            sql.lines()
                    .skip(Math.max(0, Long.parseLong(place.group(1)) - 1))
                    .findFirst()
                    .ifPresent(line -> point(line.replace('\t', ' '), Integer.parseInt(place.group(2)) - 1, err));
        }
        err.flush();
    }

    private static void point(String line, int column, PrintWriter err) {
        int at = Math.max(0, Math.min(column, line.length()));
        int from = Math.max(0, at - CONTEXT_CHARACTERS);
        int to = Math.min(line.length(), Math.max(at + CONTEXT_CHARACTERS / 2, from + CONTEXT_CHARACTERS * 3 / 2));
        String before = (from > 0 ? ".." : "") + TerminalText.printable(line.substring(from, at));
        err.println(
                INDENT + before + TerminalText.printable(line.substring(at, to)) + (to < line.length() ? ".." : ""));
        err.println(INDENT + " ".repeat(TerminalText.width(before)) + "^");
    }
}
