package io.lakehouse.storage.plain.csv;

import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.plain.stream.TextFile;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A cursor over the rows of data in a piece of a file: no titles, header, blank rows or footer. */
final class DataRows implements AutoCloseable {
    private final TextFile file;
    private final CsvRecords records;
    private final Layout layout;
    private final CsvOptions options;
    private final char[][] nullTexts;
    private final boolean skipsBlankRows;
    private int rowsToSkip;
    private boolean followsBlank;

    DataRows(TextFile file, TextFile.Piece piece, Layout layout, CsvOptions options) {
        boolean dropsEnd = piece.last() && layout.blankRows() == Layout.BlankRows.NULLS_BEFORE_THE_END;
        TextFile.Piece text =
                dropsEnd ? new TextFile.Piece(new WithoutBlankEnd(piece.reader()), piece.firstLine(), true) : piece;
        this.file = file;
        this.records = new CsvRecords(file, text, layout.dialect(), layout.firstLine());
        this.layout = layout;
        this.options = options;
        this.nullTexts = options.nullTexts.stream().map(String::toCharArray).toArray(char[][]::new);
        this.skipsBlankRows = layout.blankRows() == Layout.BlankRows.SKIPPED;
        this.rowsToSkip = piece.firstLine() <= layout.firstLine() ? layout.leadingRows() : 0;
    }

    /** Moves to the next row, whatever its number of fields; false at the end. */
    boolean next() {
        followsBlank = false;
        while (records.next() && records.line() < layout.endLine()) {
            if (rowsToSkip > 0) {
                rowsToSkip--;
            } else if (!skipsBlankRows || !isBlank()) {
                return true;
            } else {
                followsBlank = true;
            }
        }
        return false;
    }

    boolean followsBlank() {
        return followsBlank;
    }

    /** A copy of the present row without spaces around its values; a null is empty. */
    List<String> cells() {
        return IntStream.range(0, layout.width())
                .mapToObj(i -> isNull(i) ? "" : records.text(i).strip())
                .toList();
    }

    String place(long line) {
        return file.place(line);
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

    /** For a column that is left out because the first rows have nothing in it. */
    void requireEmpty(int field) {
        if (!isNull(field) && !records.isBlank(field)) {
            throw CsvRecords.invalid("This column has a value but no name. Name it, or leave it out with the option"
                            + " ignore_extra_columns.")
                    .at(records.place(field));
        }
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
        String delimiter = layout.dialect().shownDelimiter();
        String advice = size < layout.width()
                ? "The option null_padding fills short rows with nulls, and skip_footer leaves out the last rows."
                : "A value that holds '" + delimiter + "' must be in quotes. If that is not the delimiter, or the table"
                        + " starts further down, give the option delimiter or skip.";
        if (size > 0 && records.text(0).startsWith("#")) {
            advice = "If this line is a comment, give the option comment as '#'.";
        }
        return CsvRecords.invalid("The row has " + size + (size == 1 ? " field" : " fields") + ", but the table has "
                        + layout.width() + ". " + advice)
                .at(records.place(Math.min(size, layout.width())));
    }

    @Override
    public void close() {
        records.close();
    }
}
