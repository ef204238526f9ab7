package io.lakehouse.cli.output;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Prints a result in aligned columns. The first rows fix the widths; the rest stream, and are never cut. */
final class AlignedPrinter {
    private static final int ROWS_THAT_FIX_WIDTHS = 1000;
    private static final int LEAST_MARKDOWN_WIDTH = 3;
    /**
     * An underscore between letters or digits starts no emphasis, so names such as {@code user_id} stay as they are.
     */
    private static final Pattern MARKDOWN_SYNTAX =
            Pattern.compile("[\\\\`*\\[\\]<>|~&]|(?<![\\p{L}\\p{N}])_|_(?![\\p{L}\\p{N}])");

    private final RowSource rows;
    private final UnaryOperator<String> escape;
    private final List<List<String>> firstRows = new ArrayList<>();
    private final int[] widths;

    private AlignedPrinter(RowSource rows, UnaryOperator<String> escape, int leastWidth) throws SQLException {
        this.rows = rows;
        this.escape = escape;
        firstRows.add(rows.columns().stream()
                .map(column -> escape.apply(column.label()))
                .toList());
        while (firstRows.size() <= ROWS_THAT_FIX_WIDTHS && rows.next()) {
            firstRows.add(cells());
        }
        widths = new int[rows.columns().size()];
        Arrays.fill(widths, leastWidth);
        for (List<String> row : firstRows) {
            Arrays.setAll(widths, i -> Math.max(widths[i], TerminalText.width(row.get(i))));
        }
    }

    static void table(RowSource rows, PrintWriter out) throws SQLException {
        AlignedPrinter printer = new AlignedPrinter(rows, TerminalText::printable, 0);
        String rule = Arrays.stream(printer.widths).mapToObj("-"::repeat).collect(joining("-+-"));
        printer.print(out, rule, cells -> printer.join(cells, printer.widths.length - 1));
        out.println("(" + Format.rowCount(rows.count()) + ")");
        out.println();
    }

    static void markdown(RowSource rows, PrintWriter out) throws SQLException {
        AlignedPrinter printer = new AlignedPrinter(rows, AlignedPrinter::markdownText, LEAST_MARKDOWN_WIDTH);
        String rule = IntStream.range(0, printer.widths.length)
                .mapToObj(i -> "-".repeat(printer.widths[i] - 1) + (printer.isNumeric(i) ? ":" : "-"))
                .collect(joining(" | ", "| ", " |"));
        printer.print(out, rule, cells -> "| " + printer.join(cells, printer.widths.length) + " |");
        out.println();
    }

    private static String markdownText(String text) {
        String escaped = MARKDOWN_SYNTAX.matcher(text).replaceAll("\\\\$0");
        return TerminalText.printable(escaped.replace("\r\n", "<br>").replace("\n", "<br>"));
    }

    private void print(PrintWriter out, String rule, Function<List<String>, String> line) throws SQLException {
        out.println(line.apply(firstRows.get(0)));
        out.println(rule);
        firstRows.stream().skip(1).map(line).forEach(out::println);
        while (firstRows.size() > ROWS_THAT_FIX_WIDTHS && rows.next()) {
            out.println(line.apply(cells()));
        }
    }

    /** Text is padded on the right only in the first so many columns. */
    private String join(List<String> cells, int paddedColumns) {
        StringJoiner line = new StringJoiner(" | ");
        for (int i = 0; i < widths.length; i++) {
            String cell = cells.get(i);
            String padding = " ".repeat(Math.max(0, widths[i] - TerminalText.width(cell)));
            line.add(isNumeric(i) ? padding + cell : cell + (i < paddedColumns ? padding : ""));
        }
        return line.toString();
    }

    private boolean isNumeric(int column) {
        return rows.columns().get(column).numeric();
    }

    private List<String> cells() throws SQLException {
        List<String> cells = new ArrayList<>();
        for (int column = 0; column < rows.columns().size(); column++) {
            String text = rows.text(column);
            cells.add(text == null ? "NULL" : escape.apply(text));
        }
        return cells;
    }
}
