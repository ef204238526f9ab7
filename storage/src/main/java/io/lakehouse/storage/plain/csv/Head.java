package io.lakehouse.storage.plain.csv;

import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.plain.cell.Spaces;
import io.lakehouse.storage.plain.stream.TextFile;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The first rows of a file as one dialect cuts them, without the blank ones. */
record Head(Dialect dialect, List<Row> rows, boolean malformed) {
    private static final int MAX_ROWS = 500;

    /**
     * One record.
     *
     * @param cells without the spaces around them
     * @param paddedCells how many cells after the first are not quoted and start with a space
     * @param tightCells how many start with something else
     */
    record Row(long line, List<String> cells, BitSet quoted, boolean followsBlank, int paddedCells, int tightCells) {
        /** Empty past the row's end. */
        String cell(int column) {
            return column < size() ? cells.get(column) : "";
        }

        boolean isQuoted(int column) {
            return quoted.get(column);
        }

        boolean allQuoted() {
            return quoted.cardinality() == size();
        }

        int size() {
            return cells.size();
        }

        int filled() {
            return (int) cells.stream().filter(cell -> !cell.isEmpty()).count();
        }

        /** The size without the empty cells at the end. */
        int extent() {
            int extent = size();
            while (extent > 0 && cells.get(extent - 1).isEmpty()) {
                extent--;
            }
            return extent;
        }
    }

    /** The start of a file's text, and whether that is all of it. */
    record Text(TextFile file, String start, boolean complete) {
        private static final int LEAST_CHARACTERS = 60 << 10;
        private static final int MOST_CHARACTERS = 32 << 20;
        private static final int LEAST_LINES = 20;

        static Text of(TextFile file) {
            StringBuilder text = new StringBuilder();
            char[] block = new char[4096];
            int lines = 0;
            try (Reader reader = file.whole().reader()) {
                while (text.length() < (lines < LEAST_LINES ? MOST_CHARACTERS : LEAST_CHARACTERS)) {
                    int count = reader.read(block);
                    if (count < 0) {
                        return new Text(file, text.toString(), true);
                    }
                    text.append(block, 0, count);
                    for (int i = 0; i < count; i++) {
                        lines += block[i] == '\n' || block[i] == '\r' ? 1 : 0;
                    }
                }
            } catch (IOException e) {
                throw file.failure(e).at(file.place((text + ".").lines().count()));
            }
            int lastBreak = Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r"));
            return new Text(file, text.substring(0, lastBreak + 1), false);
        }
    }

    static Head of(Text text, Dialect dialect, long firstLine) {
        List<Row> rows = new ArrayList<>();
        TextFile.Piece piece = new TextFile.Piece(new StringReader(text.start()), 1, true);
        try (CsvRecords records = new CsvRecords(text.file(), piece, dialect, firstLine)) {
            boolean followsBlank = false;
            while (rows.size() < MAX_ROWS && records.next()) {
                Row row = row(records, followsBlank);
                followsBlank = row.filled() == 0;
                if (!followsBlank) {
                    rows.add(row);
                }
            }
            return new Head(dialect, rows, false);
        } catch (LakehouseException e) {
            // If this dialect is chosen all the same, reading the file reports the fault.
            return new Head(dialect, rows, true);
        }
    }

    private static Row row(CsvRecords records, boolean followsBlank) {
        List<String> cells = new ArrayList<>();
        BitSet quoted = new BitSet();
        int padded = 0;
        int tight = 0;
        for (int i = 0; i < records.size(); i++) {
            int from = Spaces.skipLeading(records.chars(), records.start(i), records.end(i));
            int to = Spaces.skipTrailing(records.chars(), from, records.end(i));
            // A tool that adds a byte order mark does not always notice that there is one.
            from += i == 0 && from < to && !records.isQuoted(i) && records.chars()[from] == '\ufeff' ? 1 : 0;
            cells.add(new String(records.chars(), from, to - from));
            quoted.set(i, records.isQuoted(i));
            if (i > 0 && !records.isQuoted(i) && records.end(i) > records.start(i)) {
                boolean space = records.chars()[records.start(i)] == ' ';
                padded += space ? 1 : 0;
                tight += space ? 0 : 1;
            }
        }
        return new Row(records.line(), cells, quoted, followsBlank, padded, tight);
    }

    /** Whether a space follows every delimiter. */
    boolean looksPadded() {
        int padded = rows.stream().mapToInt(Row::paddedCells).sum();
        return padded > 0 && rows.stream().mapToInt(Row::tightCells).sum() * 20 <= padded;
    }

    /** The commonest number of fields above one, and of two as common the greater; 1 if there is none. */
    int usualSize() {
        Map<Integer, Long> counts = rows.stream()
                .filter(row -> row.size() > 1)
                .collect(Collectors.groupingBy(Row::size, Collectors.counting()));
        return counts.entrySet().stream()
                .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse(1);
    }

    /** The cells of a column that are not empty. */
    List<String> column(int index) {
        return rows.stream()
                .map(row -> row.cell(index))
                .filter(cell -> !cell.isEmpty())
                .toList();
    }

    Head limit(int count) {
        return new Head(dialect, rows.subList(0, Math.min(count, rows.size())), malformed);
    }

    Head from(int index) {
        return new Head(dialect, rows.subList(index, rows.size()), malformed);
    }
}
