package io.lakehouse.jdbc.internal.statement;

import io.lakehouse.jdbc.internal.SqlErrors;
import io.lakehouse.jdbc.internal.result.NestedValue;
import io.lakehouse.planner.api.Command;
import io.lakehouse.planner.api.Controls;
import io.lakehouse.planner.api.Parameter;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.Types;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A prepared statement: SQL parsed once, and the values bound to its parameters. */
public final class BoundStatement extends TypedSettersStatement {
    /** What text becomes when {@code setObject} is told its type. Other values keep the type of their class. */
    private static final Map<Integer, DataType> PARSED_FROM_TEXT = Map.ofEntries(
            Map.entry(Types.BOOLEAN, DataType.BOOLEAN),
            Map.entry(Types.BIT, DataType.BOOLEAN),
            Map.entry(Types.TINYINT, DataType.TINYINT),
            Map.entry(Types.SMALLINT, DataType.SMALLINT),
            Map.entry(Types.INTEGER, DataType.INTEGER),
            Map.entry(Types.BIGINT, DataType.BIGINT),
            Map.entry(Types.REAL, DataType.REAL),
            Map.entry(Types.FLOAT, DataType.DOUBLE),
            Map.entry(Types.DOUBLE, DataType.DOUBLE),
            Map.entry(Types.DATE, DataType.DATE),
            Map.entry(Types.TIME, DataType.TIME),
            Map.entry(Types.TIMESTAMP, DataType.TIMESTAMP),
            Map.entry(Types.TIMESTAMP_WITH_TIMEZONE, DataType.TIMESTAMP_TZ));

    private static final Set<Integer> TEXT_TYPES =
            Set.of(Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR, Types.NCHAR, Types.NVARCHAR, Types.LONGNVARCHAR);

    private final Command command;
    private final @Nullable Parameter[] bound;
    private final List<List<Parameter>> batch = new ArrayList<>();
    private @Nullable List<DataType> expectedTypes;

    public BoundStatement(StatementContext context, String sql) throws SQLException {
        super(context);
        command = SqlErrors.call(() -> context.session().prepare(sql));
        bound = new Parameter[command.parameterCount()];
    }

    @Override
    public boolean execute() throws SQLException {
        run(command, parameters(), begin());
        return command.returnsRows();
    }

    @Override
    public ResultSet executeQuery() throws SQLException {
        return query(command, parameters());
    }

    @Override
    public int executeUpdate() throws SQLException {
        return narrow(executeLargeUpdate());
    }

    @Override
    public long executeLargeUpdate() throws SQLException {
        return update(command, parameters());
    }

    @Override
    public void addBatch() throws SQLException {
        batch.add(parameters());
    }

    @Override
    public void addBatch(String sql) throws SQLException {
        throw takesNoText();
    }

    @Override
    public void clearBatch() throws SQLException {
        checkOpen();
        batch.clear();
    }

    @Override
    public long[] executeLargeBatch() throws SQLException {
        Controls run = begin();
        List<List<Parameter>> entries = List.copyOf(batch);
        batch.clear();
        try {
            requireNoRows(command);
            return entries.isEmpty() ? new long[0] : SqlErrors.call(() -> command.executeBatch(entries, run));
        } catch (SQLException e) {
            throw batchFailure(e, new long[0]);
        }
    }

    @Override
    public void setObject(int index, @Nullable Object value) throws SQLException {
        checkIndex(index);
        if (value instanceof Date legacy) {
            setLegacy(index, legacy, null);
        } else {
            Object content = contentOf(value);
            bind(index, () -> Parameters.of(content, zone()));
        }
    }

    @Override
    public void setObject(int index, @Nullable Object value, int type) throws SQLException {
        if (value instanceof String text && (type == Types.DECIMAL || type == Types.NUMERIC)) {
            setObject(index, parseDecimal(text));
            return;
        }
        setObject(index, value);
        Parameter given = Objects.requireNonNull(bound[index - 1]);
        DataType parsed = value instanceof String ? PARSED_FROM_TEXT.get(type) : null;
        if (parsed != null || TEXT_TYPES.contains(type)) {
            bind(
                    index,
                    () -> given.value() == null
                            ? given
                            : Parameters.cast(given, parsed == null ? DataType.VARCHAR : parsed, zone()));
        }
    }

    @Override
    @SuppressWarnings("JavaUtilDate") // Clients such as Spring bind it.
    void setLegacy(int index, @Nullable Date value, @Nullable Calendar calendar) throws SQLException {
        if (value == null) {
            setObject(index, null);
        } else if (!Parameters.isInstant(value) || !expectedType(index).kind().isZoned()) {
            setObject(index, Parameters.toLocal(value, calendar));
        } else {
            setObject(index, value.toInstant());
        }
    }

    @Override
    public void clearParameters() throws SQLException {
        checkOpen();
        Arrays.fill(bound, null);
    }

    @Override
    public @Nullable ResultSetMetaData getMetaData() throws SQLException {
        checkOpen();
        return command.returnsRows()
                ? context.describe(SqlErrors.call(command::describe).columns())
                : null;
    }

    @Override
    public ParameterMetaData getParameterMetaData() throws SQLException {
        checkOpen();
        return new ParametersMetaData(this, bound.length);
    }

    @Override
    Command prepare(String sql) throws SQLException {
        throw takesNoText();
    }

    /** The NULL type where nothing tells, as in a statement that can be checked only once its values are known. */
    DataType expectedType(int index) throws SQLException {
        checkIndex(index);
        if (expectedTypes == null) {
            try {
                expectedTypes = SqlErrors.call(command::describe).parameterTypes();
            } catch (SQLSyntaxErrorException e) {
                return DataType.NULL;
            }
        }
        return expectedTypes.get(index - 1);
    }

    private void bind(int index, Supplier<Parameter> value) throws SQLException {
        bound[index - 1] = null;
        try {
            bound[index - 1] = value.get();
        } catch (LakehouseException e) {
            throw SqlErrors.translate(e.at("Parameter " + index));
        } catch (ArithmeticException e) {
            throw SqlErrors.invalidArgument("Parameter " + index + " is outside the range of its SQL type");
        }
    }

    private List<Parameter> parameters() throws SQLException {
        checkOpen();
        List<Parameter> parameters = new ArrayList<>(bound.length);
        for (Parameter parameter : bound) {
            if (parameter == null) {
                throw new SQLException("Parameter " + (parameters.size() + 1) + " has no value", "07001");
            }
            parameters.add(parameter);
        }
        return parameters;
    }

    private void checkIndex(int index) throws SQLException {
        checkOpen();
        if (index < 1 || index > bound.length) {
            throw SqlErrors.badIndex("parameter", index, bound.length);
        }
    }

    private ZoneId zone() {
        return context.session().settings().zone();
    }

    /** Reads the large objects and arrays of other drivers. */
    private static @Nullable Object contentOf(@Nullable Object value) throws SQLException {
        if (value instanceof Blob blob) {
            return blob.length() == 0 ? new byte[0] : blob.getBytes(1, narrow(blob.length()));
        }
        if (value instanceof Clob clob) {
            return clob.length() == 0 ? "" : clob.getSubString(1, narrow(clob.length()));
        }
        return value instanceof Array array && !(value instanceof NestedValue) ? array.getArray() : value;
    }

    private static BigDecimal parseDecimal(String text) throws SQLException {
        try {
            return new BigDecimal(text.strip());
        } catch (NumberFormatException e) {
            throw SqlErrors.translate(
                    new LakehouseException(ErrorCode.INVALID_CAST, "'" + text + "' is not a number", e));
        }
    }

    private static SQLException takesNoText() {
        return SqlErrors.wrongState("A prepared statement runs only the SQL that it was prepared with");
    }
}
