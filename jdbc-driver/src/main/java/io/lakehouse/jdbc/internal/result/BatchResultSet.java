package io.lakehouse.jdbc.internal.result;

import io.lakehouse.jdbc.internal.SqlErrors;
import io.lakehouse.jdbc.internal.type.LegacyTimes;
import io.lakehouse.jdbc.internal.type.Presentation;
import io.lakehouse.planner.api.Controls;
import io.lakehouse.planner.api.ResultColumn;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.error.Suggestions;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.BooleanVector;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.DoubleVector;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.util.Calendar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A forward-only result that streams batches. */
public final class BatchResultSet extends DerivedGettersResultSet {
    private final @Nullable Statement statement;
    private final ColumnsMetaData metaData;
    private final List<ResultColumn> columns;
    private final Cursor cursor;
    private final Controls controls;
    private final Runnable onClose;
    private final int holdability;
    private final Map<String, Integer> positions = new HashMap<>();
    private volatile boolean closed;
    private boolean wasNull;
    private int fetchSize;

    private BatchResultSet(
            @Nullable Statement statement,
            ResultSettings settings,
            ColumnsMetaData metaData,
            BatchReader reader,
            Controls controls,
            Runnable onClose) {
        this.statement = statement;
        this.metaData = metaData;
        this.columns = metaData.columns();
        this.cursor = new Cursor(FieldSizeLimit.apply(reader, settings.maxFieldSize()), columns.size());
        this.controls = controls;
        this.onClose = onClose;
        this.holdability = settings.holdability();
        this.fetchSize = settings.fetchSize();
    }

    /** Waits for the first rows, so that a query which fails at once fails when it is executed. */
    public static BatchResultSet open(
            Statement statement,
            ResultSettings settings,
            ColumnsMetaData metaData,
            BatchReader reader,
            Controls controls,
            Runnable onClose)
            throws SQLException {
        BatchResultSet result = new BatchResultSet(statement, settings, metaData, reader, controls, onClose);
        result.cursor.hasMore();
        return result;
    }

    /** A result of boxed rows that belongs to no statement. */
    public static BatchResultSet ofRows(
            Schema schema, List<? extends List<? extends @Nullable Object>> rows, Presentation presentation) {
        List<ResultColumn> columns = schema.fields().stream()
                .map(field -> ResultColumn.of(field.name(), field.type()))
                .toList();
        BatchReader reader = BatchReader.of(List.of(Batch.ofRows(schema.types(), rows)));
        return new BatchResultSet(
                null,
                ResultSettings.DEFAULT,
                new ColumnsMetaData(columns, presentation),
                reader,
                Controls.unlimited(),
                () -> {});
    }

    @Override
    public boolean next() throws SQLException {
        checkOpen();
        boolean found = cursor.advance();
        if (!found) {
            // Another thread may have ended the stream by closing it.
            checkOpen();
        }
        return found;
    }

    @Override
    public boolean first() throws SQLException {
        return absolute(1);
    }

    @Override
    public boolean absolute(int rowNumber) throws SQLException {
        checkOpen();
        if (rowNumber < cursor.rowNumber() || isAfterLast()) {
            throw SqlErrors.unsupported(SCROLLING);
        }
        return relative((int) (rowNumber - cursor.rowNumber()));
    }

    @Override
    public boolean relative(int rows) throws SQLException {
        checkOpen();
        if (rows < 0) {
            throw SqlErrors.unsupported(SCROLLING);
        }
        for (int i = 0; i < rows; i++) {
            if (!next()) {
                return false;
            }
        }
        return cursor.onRow();
    }

    @Override
    public int getRow() throws SQLException {
        checkOpen();
        return cursor.onRow() ? (int) Math.min(cursor.rowNumber(), Integer.MAX_VALUE) : 0;
    }

    @Override
    public boolean isBeforeFirst() throws SQLException {
        checkOpen();
        return cursor.rowNumber() == 0 && cursor.hasMore();
    }

    @Override
    public boolean isFirst() throws SQLException {
        return getRow() == 1;
    }

    @Override
    public boolean isLast() throws SQLException {
        return getRow() > 0 && !cursor.hasMore();
    }

    @Override
    public boolean isAfterLast() throws SQLException {
        return getRow() == 0 && cursor.rowNumber() > 0;
    }

    @Override
    public boolean wasNull() throws SQLException {
        checkOpen();
        return wasNull;
    }

    @Override
    public boolean getBoolean(int column) throws SQLException {
        Vector vector = read(column);
        if (wasNull) {
            return false;
        }
        return vector instanceof BooleanVector booleans ? booleans.get(cursor.row()) : convert(column, Boolean.class);
    }

    @Override
    public int getInt(int column) throws SQLException {
        Vector vector = read(column);
        if (wasNull) {
            return 0;
        }
        if (vector instanceof IntVector ints && vector.type().kind().isInteger()) {
            return ints.values()[cursor.row()];
        }
        return convert(column, Integer.class);
    }

    @Override
    public long getLong(int column) throws SQLException {
        Vector vector = read(column);
        if (wasNull) {
            return 0;
        }
        if (!vector.type().kind().isInteger()) {
            return convert(column, Long.class);
        }
        return vector instanceof LongVector longs
                ? longs.values()[cursor.row()]
                : ((IntVector) vector).values()[cursor.row()];
    }

    @Override
    public double getDouble(int column) throws SQLException {
        Vector vector = read(column);
        if (wasNull) {
            return 0;
        }
        return vector instanceof DoubleVector doubles ? doubles.values()[cursor.row()] : convert(column, Double.class);
    }

    @Override
    public @Nullable String getString(int column) throws SQLException {
        Vector vector = read(column);
        if (wasNull) {
            return null;
        }
        return vector.type().kind() == TypeKind.VARCHAR
                ? ((BytesVector) vector).string(cursor.row())
                : convert(column, String.class);
    }

    @Override
    public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
        Vector vector = read(column);
        if (wasNull) {
            return null;
        }
        return vector.type().kind() == TypeKind.DECIMAL
                ? (BigDecimal) vector.value(cursor.row())
                : convert(column, BigDecimal.class);
    }

    @Override
    public @Nullable Date getDate(int column) throws SQLException {
        Vector vector = read(column);
        if (wasNull) {
            return null;
        }
        return vector.type().kind() == TypeKind.DATE
                ? LegacyTimes.toDate(LocalDate.ofEpochDay(((IntVector) vector).values()[cursor.row()]), null)
                : convert(column, Date.class);
    }

    @Override
    public @Nullable Object getObject(int column) throws SQLException {
        Vector vector = read(column);
        return switch (vector.type().kind()) {
            case BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, DOUBLE, DECIMAL, VARCHAR -> vector.value(cursor.row());
            case DATE -> getDate(column);
            default -> wasNull ? null : convert(column, Object.class);
        };
    }

    @Override
    public <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
        read(column);
        SqlErrors.required(type, "The class");
        return wasNull ? null : convert(column, Cell.boxed(type));
    }

    @Override
    public @Nullable Date getDate(int column, @Nullable Calendar calendar) throws SQLException {
        return getLegacy(column, Date.class, calendar);
    }

    @Override
    public @Nullable Time getTime(int column, @Nullable Calendar calendar) throws SQLException {
        return getLegacy(column, Time.class, calendar);
    }

    @Override
    public @Nullable Timestamp getTimestamp(int column, @Nullable Calendar calendar) throws SQLException {
        return getLegacy(column, Timestamp.class, calendar);
    }

    private <T> @Nullable T getLegacy(int column, Class<T> type, @Nullable Calendar calendar) throws SQLException {
        read(column);
        return wasNull ? null : SqlErrors.call(() -> cell(column).as(type, calendar));
    }

    /** The column of the current row; also sets {@link #wasNull}. */
    private Vector read(int column) throws SQLException {
        checkOpen();
        if (!cursor.onRow()) {
            throw new SQLException("The result set is not on a row: call next() and check what it returns", "24000");
        }
        if (column < 1 || column > columns.size()) {
            throw SqlErrors.badIndex("column", column, columns.size());
        }
        Vector vector = cursor.column(column - 1);
        wasNull = vector.isNull(cursor.row());
        return vector;
    }

    private <T> T convert(int column, Class<T> type) throws SQLException {
        try {
            return cell(column).as(type);
        } catch (LakehouseException e) {
            throw SqlErrors.translate(e.at("Column '" + columns.get(column - 1).label() + "'"));
        }
    }

    private Cell cell(int column) {
        Object value = Objects.requireNonNull(cursor.column(column - 1).value(cursor.row()));
        return new Cell(columns.get(column - 1).type(), value, metaData.presentation());
    }

    @Override
    public int findColumn(String label) throws SQLException {
        checkOpen();
        Integer known = positions.get(SqlErrors.required(label, "A column's label"));
        if (known != null) {
            return known;
        }
        List<String> labels = columns.stream().map(ResultColumn::label).toList();
        int index = labels.indexOf(label);
        for (int i = 0; index < 0 && i < labels.size(); i++) {
            if (labels.get(i).equalsIgnoreCase(label)) {
                index = i;
            }
        }
        if (index < 0) {
            String message = "The result has no column '" + label + "'." + Suggestions.didYouMean(label, labels);
            throw SqlErrors.translate(new LakehouseException(ErrorCode.COLUMN_NOT_FOUND, message));
        }
        positions.put(label, index + 1);
        return index + 1;
    }

    @Override
    public ResultSetMetaData getMetaData() throws SQLException {
        checkOpen();
        return metaData;
    }

    @Override
    public @Nullable Statement getStatement() throws SQLException {
        checkOpen();
        return statement;
    }

    @Override
    public int getHoldability() throws SQLException {
        checkOpen();
        return holdability;
    }

    @Override
    public void setFetchSize(int rows) throws SQLException {
        checkOpen();
        if (rows < 0) {
            throw SqlErrors.invalidArgument("The fetch size cannot be negative");
        }
        fetchSize = rows;
    }

    @Override
    public int getFetchSize() throws SQLException {
        checkOpen();
        return fetchSize;
    }

    @Override
    public @Nullable SQLWarning getWarnings() throws SQLException {
        checkOpen();
        return null;
    }

    @Override
    public void clearWarnings() throws SQLException {
        checkOpen();
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    @Override
    public void close() throws SQLException {
        if (closed) {
            return;
        }
        closed = true;
        // Wakes a thread that waits for rows, which holds the cursor.
        controls.cancel();
        SqlErrors.run(cursor::close);
        onClose.run();
    }

    @Override
    void checkOpen() throws SQLException {
        if (closed) {
            throw SqlErrors.wrongState("The result set is closed");
        }
    }
}
