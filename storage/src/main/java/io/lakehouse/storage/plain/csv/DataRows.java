package io.lakehouse.storage.plain.csv;

import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.plain.stream.TextFile;
import java.util.Arrays;

/** A cursor over the rows of data in a piece of a file: no titles, header, blank rows or footer. */
final class DataRows implements AutoCloseable {
    private final CsvRecords records;
    private final Layout layout;
    private final CsvOptions options;
    private final char[][] nullTexts;
    private final boolean skipsBlankRows;
    private int rowsToSkip;

    DataRows(TextFile file, TextFile.Piece piece, Layout layout, CsvOptions options) {
        this.records = new CsvRecords(file, piece, layout.dialect(), layout.firstLine());
        this.layout = layout;
        this.options = options;
        this.nullTexts = options.nullTexts.stream().map(String::toCharArray).toArray(char[][]::new);
        // In a single column, an empty line is how every program writes a null.
        this.skipsBlankRows = options.skipBlankRows.orElse(layout.width() > 1);
        this.rowsToSkip = piece.firstLine() <= layout.firstLine() ? layout.leadingRows() : 0;
    }

    /** Moves to the next row, whatever its number of fields; false at the end. */
    boolean next() {
        while (records.next() && records.line() < layout.endLine()) {
            if (rowsToSkip > 0) {
                rowsToSkip--;
            } else if (!skipsBlankRows || !isBlank()) {
                return true;
            }
        }
        return false;
    }

    private boolean isBlank() {
        for (int i = 0; i < records.size(); i++) {
            if (!records.isBlank(i) || (records.isQuoted(i) && !isNull(i))) {
                return false;
            }
        }
        return true;
    }

    /** The present row's fields. */
    CsvRecords fields() {
        return records;
    }

    boolean isNull(int field) {
        if (field >= records.size()) {
            return true;
        }
        if (records.isQuoted(field) && !layout.quotedNulls()) {
            return false;
        }
        for (char[] text : nullTexts) {
            if (records.end(field) - records.start(field) == text.length
                    && Arrays.equals(records.chars(), records.start(field), records.end(field), text, 0, text.length)) {
                return true;
            }
        }
        return false;
    }

    boolean hasRightWidth() {
        int size = records.size();
        if (size <= layout.width()) {
            return size == layout.width() || size == 0 || options.nullPadding;
        }
        for (int i = layout.width(); i < size; i++) {
            if (i >= layout.maxFields() || !records.isBlank(i)) {
                return false;
            }
        }
        return true;
    }

    LakehouseException wrongWidth() {
        int size = records.size();
        String delimiter = layout.dialect().delimiter().replace("\t", "\\t");
        String advice = size < layout.width()
                ? "The option null_padding fills short rows with nulls, and skip_footer leaves out the last rows."
                : "A value that holds '" + delimiter + "' must be in quotes. If that is not the delimiter, or the table"
                        + " starts further down, give the option delimiter or skip.";
        return CsvRecords.invalid("The row has " + size + (size == 1 ? " field" : " fields") + ", but the table has "
                        + layout.width() + ". " + advice)
                .at(records.place(Math.min(size, layout.width())));
    }

    @Override
    public void close() {
        records.close();
    }
}
