package io.lakehouse.storage.plain.csv;

import java.util.List;

/**
 * Where the table lies in one file, and how its rows are read.
 *
 * @param header the cells of the header; none if there is no header
 * @param firstLine where the header starts, or else the data
 * @param leadingRows how many rows from there on are no data
 * @param endLine the first line after the data
 * @param width the number of columns
 * @param maxFields how many fields a row may have if those past the width are empty
 * @param quotedNulls whether the text for null means that in quotes too
 * @param spacers the columns without a name that are empty in the first rows
 * @param numbersRows whether the first column has no name and counts the rows, as pandas and R write it
 */
record Layout(
        Dialect dialect,
        List<String> header,
        long firstLine,
        int leadingRows,
        long endLine,
        int width,
        int maxFields,
        boolean quotedNulls,
        BlankRows blankRows,
        List<Integer> spacers,
        boolean numbersRows) {
    enum BlankRows {
        SKIPPED,
        NULLS,
        NULLS_BEFORE_THE_END
    }

    boolean holdsNoData(int column) {
        return spacers.contains(column) || (column == 0 && numbersRows);
    }

    Layout endingAt(long line) {
        return new Layout(
                dialect,
                header,
                firstLine,
                leadingRows,
                line,
                width,
                maxFields,
                quotedNulls,
                blankRows,
                spacers,
                numbersRows);
    }
}
