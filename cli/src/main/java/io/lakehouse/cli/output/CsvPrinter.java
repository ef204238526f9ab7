package io.lakehouse.cli.output;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Prints CSV that {@code read_csv} reads back: a null is nothing, and text never starts as a formula does. */
final class CsvPrinter {
    private static final Pattern FORMULA = Pattern.compile("'*+[-=+@\\t\\r]");
    private static final Pattern NEEDS_QUOTES = Pattern.compile("[\",;|\\t\\r\\n]|^\\s|\\s\\z|^\\z");

    private CsvPrinter() {}

    static void print(RowSource rows, PrintWriter out) throws SQLException {
        List<RowSource.Column> columns = rows.columns();
        out.println(
                columns.stream().map(column -> quoted(guarded(column.label()))).collect(joining(",")));
        while (rows.next()) {
            StringJoiner line = new StringJoiner(",");
            for (int i = 0; i < columns.size(); i++) {
                String text = JsonPrinter.isNested(columns.get(i)) ? JsonPrinter.text(rows.value(i)) : rows.text(i);
                boolean free =
                        columns.get(i).type() == Types.VARCHAR || columns.get(i).type() == Types.VARBINARY;
                line.add(text == null ? "" : quoted(free ? guarded(text) : text));
            }
            out.println(line);
        }
    }

    private static String guarded(String text) {
        return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
    }

    private static String quoted(String text) {
        return NEEDS_QUOTES.matcher(text).find() ? '"' + text.replace("\"", "\"\"") + '"' : text;
    }
}
