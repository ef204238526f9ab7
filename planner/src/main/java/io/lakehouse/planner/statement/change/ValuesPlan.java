package io.lakehouse.planner.statement.change;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.planner.api.Parameter;
import io.lakehouse.planner.statement.Nodes;
import io.lakehouse.planner.statement.Scalars;
import io.lakehouse.planner.statement.StatementContext;
import io.lakehouse.planner.syntax.DataChange;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.write.RowWriter;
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

    /** Empty unless the change only adds rows, and those do not depend on any table. */
    static Optional<ValuesPlan> ofIndependent(DataChange change, Snapshot table, StatementContext context) {
        return change instanceof DataChange.Insert insert && !insert.overwrite()
                ? of(insert, table, context).filter(values -> !values.readsTables())
                : Optional.empty();
    }

    private static List<SqlNode> cells(SqlNode row) {
        return ((SqlCall) row).getOperandList();
    }

    private boolean readsTables() {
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
            addRows(buffer, new Scalars(context.withParameters(parameters)));
        }
        buffer.flush();
        long[] counts = new long[parameterLists.size()];
        Arrays.fill(counts, rows.size());
        return counts;
    }

    /** Inserts the rows of several statements on one table, and returns a count for each. */
    static long[] applyAll(List<ValuesPlan> plans, Write write) {
        RowWriter writer = write.newWriter();
        ValuesPlan leader = plans.get(0);
        ValuesBuffer buffer = new ValuesBuffer(leader.columns, writer, leader.context);
        for (ValuesPlan plan : plans) {
            if (!plan.columns.listed().equals(leader.columns.listed())) {
                buffer.flush();
                leader = plan;
                buffer = new ValuesBuffer(plan.columns, writer, plan.context);
            }
            plan.addRows(buffer, new Scalars(plan.context));
        }
        buffer.flush();
        return plans.stream().mapToLong(plan -> plan.rows.size()).toArray();
    }

    private void addRows(ValuesBuffer buffer, Scalars scalars) {
        for (List<SqlNode> row : rows) {
            buffer.add(row.stream().map(cell -> valueOf(cell, scalars)).toList());
        }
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
