package io.lakehouse.planner.statement.change;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.planner.api.Parameter;
import io.lakehouse.planner.statement.Nodes;
import io.lakehouse.planner.statement.Scalars;
import io.lakehouse.planner.statement.StatementContext;
import io.lakehouse.planner.syntax.DataChange;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.write.Write;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;

/**
 * INSERT .. VALUES and DEFAULT VALUES. These are not planned as a query, whose columns each have one type: every cell
 * is computed by itself and cast straight to its column.
 */
final class ValuesPlan implements ChangePlan {
    private final InsertColumns columns;
    private final List<List<SqlNode>> rows;
    private final StatementContext context;

    private ValuesPlan(InsertColumns columns, List<List<SqlNode>> rows, StatementContext context) {
        rows.forEach(row -> columns.requireWidth(row.size()));
        this.columns = columns;
        this.rows = rows;
        this.context = context;
    }

    /** Empty if the source is any other query. */
    static Optional<ValuesPlan> of(DataChange.Insert insert, Snapshot table, StatementContext context) {
        SqlNode source = insert.source();
        if (source == null) {
            return Optional.of(new ValuesPlan(new InsertColumns(table, List.of()), List.of(List.of()), context));
        }
        if (source.getKind() != SqlKind.VALUES || insert.byName()) {
            return Optional.empty();
        }
        List<List<SqlNode>> rows = ((SqlCall) source)
                .getOperandList().stream().map(ValuesPlan::cells).toList();
        return Optional.of(new ValuesPlan(InsertColumns.of(table, insert.columns()), rows, context));
    }

    private static List<SqlNode> cells(SqlNode row) {
        return ((SqlCall) row).getOperandList();
    }

    boolean readsTables() {
        return expressions().anyMatch(new Scalars(context)::hasSubquery);
    }

    private Stream<SqlNode> expressions() {
        return rows.stream().flatMap(List::stream).filter(cell -> !Nodes.isDefault(cell));
    }

    @Override
    public long applyTo(Write write) {
        return applyEach(write, List.of(context.parameters()))[0];
    }

    /** Inserts the rows once for each list of parameters, and returns a count for each. */
    long[] applyEach(Write write, List<List<Parameter>> parameterLists) {
        ValuesBuffer buffer = new ValuesBuffer(columns, write.newWriter(), context);
        for (List<Parameter> parameters : parameterLists) {
            Scalars scalars = new Scalars(context.withParameters(parameters));
            for (List<SqlNode> row : rows) {
                buffer.add(row.stream().map(cell -> valueOf(cell, scalars)).toList());
            }
        }
        buffer.flush();
        long[] counts = new long[parameterLists.size()];
        Arrays.fill(counts, rows.size());
        return counts;
    }

    private static Optional<Expression.Literal> valueOf(SqlNode cell, Scalars scalars) {
        return Nodes.isDefault(cell) ? Optional.empty() : Optional.of(scalars.evaluate(cell));
    }

    @Override
    public List<String> explain() {
        return List.of("Values (rows: " + rows.size() + ")");
    }

    @Override
    public Map<Integer, DataType> parameterTypes() {
        Scalars scalars = new Scalars(context);
        expressions().forEach(scalars::check);
        Map<Integer, DataType> types = new HashMap<>(scalars.parameterTypes());
        for (List<SqlNode> row : rows) {
            for (int i = 0; i < row.size(); i++) {
                if (row.get(i) instanceof SqlDynamicParam parameter) {
                    types.put(
                            parameter.getIndex(), columns.listed().get(i).type().plain());
                }
            }
        }
        return types;
    }
}
