package io.lakehouse.cli;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Prints a result as an aligned table. The first rows fix the widths; the rest stream, and are never cut. */
final class TablePrinter {
    private static final int ROWS_THAT_FIX_WIDTHS = 1000;

    private final PrintWriter out;

    TablePrinter(PrintWriter out) {
        this.out = out;
    }

    static String rowCount(long rows) {
        return rows + (rows == 1 ? " row" : " rows");
    }

    void print(ResultSet result) throws SQLException {
        ResultSetMetaData columns = result.getMetaData();
        List<String> labels = new ArrayList<>();
        boolean[] numeric = new boolean[columns.getColumnCount()];
        for (int i = 0; i < numeric.length; i++) {
            labels.add(printable(columns.getColumnLabel(i + 1)));
            numeric[i] = columns.isSigned(i + 1);
        }
        List<List<String>> firstRows = new ArrayList<>();
        while (firstRows.size() < ROWS_THAT_FIX_WIDTHS && result.next()) {
            firstRows.add(cells(result, numeric.length));
        }
        int[] widths = labels.stream().mapToInt(TablePrinter::width).toArray();
        for (List<String> row : firstRows) {
            Arrays.setAll(widths, i -> Math.max(widths[i], width(row.get(i))));
        }

        printRow(labels, widths, numeric);
        out.println(Arrays.stream(widths).mapToObj("-"::repeat).collect(joining("-+-")));
        firstRows.forEach(row -> printRow(row, widths, numeric));
        long count = firstRows.size();
        // A pipe whose reader has gone shows as an error on the writer.
        while (result.next() && (count % ROWS_THAT_FIX_WIDTHS != 0 || !out.checkError())) {
            printRow(cells(result, numeric.length), widths, numeric);
            count++;
        }
        out.println("(" + rowCount(count) + ")");
        out.println();
    }

    private void printRow(List<String> cells, int[] widths, boolean[] numeric) {
        List<String> padded = new ArrayList<>();
        for (int i = 0; i < widths.length; i++) {
            String padding = " ".repeat(Math.max(0, widths[i] - width(cells.get(i))));
            boolean last = i == widths.length - 1;
            padded.add(numeric[i] ? padding + cells.get(i) : cells.get(i) + (last ? "" : padding));
        }
        out.println(String.join(" | ", padded));
    }

    private static List<String> cells(ResultSet result, int count) throws SQLException {
        List<String> cells = new ArrayList<>(count);
        for (int column = 1; column <= count; column++) {
            String text = result.getString(column);
            cells.add(text == null ? "NULL" : printable(text));
        }
        return cells;
    }

    /** Spells out control characters, so that data can neither break a row nor command the terminal. */
    private static String printable(String text) {
        StringBuilder shown = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            switch (character) {
                case '\n' -> shown.append("\\n");
                case '\t' -> shown.append("\\t");
                default ->
                    shown.append(
                            Character.isISOControl(character) ? String.format("\\x%02X", (int) character) : character);
            }
        }
        return shown.toString();
    }

    private static int width(String text) {
        return text.codePointCount(0, text.length());
    }
}
