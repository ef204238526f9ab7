package io.lakehouse.jdbc.internal.statement;

import io.lakehouse.jdbc.internal.SqlErrors;
import io.lakehouse.jdbc.internal.result.NestedValue;
import io.lakehouse.jdbc.internal.type.TypeCodes;
import io.lakehouse.planner.api.Command;
import io.lakehouse.planner.api.Controls;
import io.lakehouse.planner.api.Parameter;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.Struct;
import java.sql.Types;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Date;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A prepared statement: SQL parsed once, and the values bound to its parameters. */
public final class BoundStatement extends TypedSettersStatement {
    private final Command command;
    private final @Nullable Parameter[] bound;
    private final List<List<Parameter>> batch = new ArrayList<>();
    private @Nullable List<DataType> expectedTypes;

    public BoundStatement(StatementContext context, String sql, int holdability) throws SQLException {
        super(context, holdability);
        command = context.prepare(sql);
        bound = new Parameter[command.parameterCount()];
    }

    @Override
    public boolean execute() throws SQLException {
        run(command, parameters(), begin());
        return command.returnsRows();
    }

    @Override
    public ResultSet executeQuery() throws SQLException {
        return query(command, parameters(), begin());
    }

    @Override
    public int executeUpdate() throws SQLException {
        return narrow(executeLargeUpdate());
    }

    @Override
    public long executeLargeUpdate() throws SQLException {
        return update(command, parameters(), begin());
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
        } else if (value instanceof Calendar calendar) {
            setLegacy(index, calendar.getTime(), calendar);
        } else if (value instanceof Struct struct && !(value instanceof NestedValue)) {
            List<?> attributes = Arrays.asList(struct.getAttributes());
            bind(index, () -> Parameters.struct(attributes, zone()));
        } else {
            Object content = ForeignValues.contentOf(value);
            bind(index, () -> Parameters.of(content, zone()));
        }
    }

    @Override
    public void setObject(int index, @Nullable Object value, int type) throws SQLException {
        DataType target = TypeCodes.toType(type).orElse(null);
        setObject(index, target == null ? value : Parameters.readyFor(target, value));
        if (target != null) {
            Parameter given = Objects.requireNonNull(bound[index - 1]);
            bind(index, () -> Parameters.convert(given, target, zone()));
        }
    }

    @Override
    public void setObject(int index, @Nullable Object value, int type, int scaleOrLength) throws SQLException {
        if (value instanceof InputStream stream) {
            setObject(index, ForeignValues.take(stream, scaleOrLength), type);
        } else if (value instanceof Reader reader) {
            setObject(index, ForeignValues.take(reader, scaleOrLength), type);
        } else {
            setObject(index, value, type);
        }
        boolean isDecimal = type == Types.DECIMAL || type == Types.NUMERIC;
        if (isDecimal
                && Objects.requireNonNull(bound[index - 1]).value() instanceof BigDecimal exact
                && scaleOrLength < exact.scale()) {
            bind(index, () -> Parameters.of(exact.setScale(Math.max(scaleOrLength, 0), RoundingMode.HALF_UP), zone()));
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
        } catch (RuntimeException | StackOverflowError e) {
            throw SqlErrors.translate(e);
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

    void checkIndex(int index) throws SQLException {
        checkOpen();
        if (index < 1 || index > bound.length) {
            throw SqlErrors.badIndex("parameter", index, bound.length);
        }
    }

    private ZoneId zone() {
        return context.session().settings().zone();
    }

    private static SQLException takesNoText() {
        return SqlErrors.wrongState("A prepared statement runs only the SQL that it was prepared with");
    }
}
