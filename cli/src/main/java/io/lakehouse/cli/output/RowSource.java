package io.lakehouse.cli.output;

import java.io.PrintWriter;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A result that is being printed. Its first row is fetched at once, so that an early failure prints nothing. */
final class RowSource {
    private static final int ROWS_BETWEEN_CHECKS = 1000;

    private final ResultSet result;
    private final PrintWriter out;
    private final List<Column> columns = new ArrayList<>();
    private final boolean hasRows;
    private long count;

    /** The type is one of {@link Types}. */
    record Column(String label, int type, String typeName, boolean numeric) {}

    RowSource(ResultSet result, PrintWriter out) throws SQLException {
        this.result = result;
        this.out = out;
        ResultSetMetaData described = result.getMetaData();
        for (int i = 1; i <= described.getColumnCount(); i++) {
            columns.add(new Column(
                    described.getColumnLabel(i),
                    described.getColumnType(i),
                    described.getColumnTypeName(i),
                    described.isSigned(i)));
        }
        this.hasRows = result.next();
    }

    List<Column> columns() {
        return columns;
    }

    boolean next() throws SQLException {
        // A pipe whose reader has gone shows as an error on the writer.
        boolean unread = count % ROWS_BETWEEN_CHECKS == ROWS_BETWEEN_CHECKS - 1 && out.checkError();
        boolean found = count == 0 ? hasRows : !unread && result.next();
        count += found ? 1 : 0;
        return found;
    }

    long count() {
        return count;
    }

    /** The value in a column of the present row, counting from 0. */
    @Nullable
    String text(int column) throws SQLException {
        return result.getString(column + 1);
    }

    @Nullable
    Object value(int column) throws SQLException {
        return result.getObject(column + 1);
    }
}
