package io.lakehouse.cli.output;

import java.io.PrintWriter;
import java.sql.ResultSet;
import java.sql.SQLException;

/** The ways to print a result. Each streams its rows, and stops if nobody reads them any more. */
public enum Format {
    TABLE,
    CSV,
    JSON,
    MARKDOWN;

    /** Whether the output is for a program, so that nothing but results may be in it. */
    public boolean isData() {
        return this != TABLE;
    }

    public void print(ResultSet result, PrintWriter out) throws SQLException {
        RowSource rows = new RowSource(result, out);
        switch (this) {
            case TABLE -> AlignedPrinter.table(rows, out);
            case CSV -> CsvPrinter.print(rows, out);
            case JSON -> JsonPrinter.print(rows, out);
            case MARKDOWN -> AlignedPrinter.markdown(rows, out);
        }
    }

    public static String rowCount(long rows) {
        return rows + (rows == 1 ? " row" : " rows");
    }
}
