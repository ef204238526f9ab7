package io.lakehouse.cli.output;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Prints CSV that {@code read_csv} reads back: a null is nothing, and text never starts as a formula does. */
final class CsvPrinter {
    private static final Pattern FORMULA = Pattern.compile("'*+[-=+@\\t\\r]");
    private static final Pattern NEEDS_QUOTES = Pattern.compile("[\",;|\\t\\r\\n]|^\\s|\\s\\z|^(?:NA|NULL|\\\\N|)\\z");
    private static final Pattern LIKE_A_VALUE = Pattern.compile("(?is)[-+.(]?\\d.*|true|false");
    private static final int MOST_HELD_ROWS = 1000;

    private CsvPrinter() {}

    /**
     * A reader tells a name such as 2023 from data by its quotes. And it keeps the empty lines that end a single column
     * only below a quoted header, so the first rows are held back to see whether that is needed.
     */
    static void print(RowSource rows, PrintWriter out) throws SQLException {
        List<String> held = new ArrayList<>();
        boolean more = rows.next();
        while (more && rows.columns().size() == 1 && held.size() < MOST_HELD_ROWS) {
            held.add(line(rows));
            more = rows.next();
        }
        boolean mayEndBlank =
                !held.isEmpty() && (more || held.get(held.size() - 1).isEmpty());
        out.println(rows.columns().stream()
                .map(column -> guarded(column.label()))
                .map(name -> mayEndBlank || LIKE_A_VALUE.matcher(name).matches() ? inQuotes(name) : quoted(name))
                .collect(joining(",")));
        held.forEach(out::println);
        for (; more; more = rows.next()) {
            out.println(line(rows));
        }
    }

    private static String line(RowSource rows) throws SQLException {
        List<RowSource.Column> columns = rows.columns();
        StringJoiner line = new StringJoiner(",");
        for (int i = 0; i < columns.size(); i++) {
            String text = JsonPrinter.isNested(columns.get(i)) ? JsonPrinter.text(rows.value(i)) : rows.text(i);
            boolean free =
                    columns.get(i).type() == Types.VARCHAR || columns.get(i).type() == Types.VARBINARY;
            line.add(text == null ? "" : quoted(free ? guarded(text) : text));
        }
        return line.toString();
    }

    private static String guarded(String text) {
        return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
    }

    private static String quoted(String text) {
        return NEEDS_QUOTES.matcher(text).find() ? inQuotes(text) : text;
    }

    private static String inQuotes(String text) {
        return '"' + text.replace("\"", "\"\"") + '"';
    }
}
