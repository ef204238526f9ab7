package io.lakehouse.planner.physical;

import static java.util.Objects.requireNonNull;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.execution.plan.AggregateCall;
import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.execution.rows.SortKey;
import io.lakehouse.planner.optimizer.logical.Assignment;
import io.lakehouse.planner.optimizer.logical.Measure;
import io.lakehouse.planner.optimizer.logical.Ordering;
import io.lakehouse.planner.optimizer.scalar.ColumnSet;
import io.lakehouse.planner.optimizer.scalar.Lists;
import io.lakehouse.planner.optimizer.scalar.Substitution;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A physical node, and the logical column at each position of its output. */
record Translated(PlanNode node, List<Column> columns) {
    private static final int FEW_COLUMNS = 8;

    int positionOf(Column column) {
        for (int position = 0; position < columns.size(); position++) {
            if (columns.get(position).index() == column.index()) {
                return position;
            }
        }
        throw new IllegalStateException("Column " + column + " is not among " + columns);
    }

    List<Integer> positionsOf(List<Column> wanted) {
        return wanted.size() <= FEW_COLUMNS ? Lists.map(wanted, this::positionOf) : positions(columns, wanted);
    }

    static List<Integer> positions(List<Column> all, List<Column> wanted) {
        Map<Integer, Integer> byNumber = new HashMap<>();
        for (int position = 0; position < all.size(); position++) {
            byNumber.putIfAbsent(all.get(position).index(), position);
        }
        return Lists.map(wanted, column -> requireNonNull(byNumber.get(column.index())));
    }

    List<SortKey> sortKeys(List<Ordering> order) {
        return Lists.map(order, key -> new SortKey(positionOf(key.column()), key.descending(), key.nullsFirst()));
    }

    AggregateCall call(Measure measure) {
        Column filter = measure.filter();
        return new AggregateCall(
                measure.function(),
                positionsOf(measure.arguments()),
                measure.distinct(),
                filter == null ? AggregateCall.NO_FILTER : positionOf(filter),
                sortKeys(measure.order()));
    }

    /** The expression with its columns named by their positions here. */
    Expression bind(Expression expression) {
        return Substitution.toPositions(columns).apply(expression);
    }

    Translated withNode(PlanNode newNode) {
        return new Translated(newNode, columns);
    }

    /** Without the columns that are not wanted. */
    Translated keeping(ColumnSet wanted) {
        return select(Lists.filter(columns, wanted::contains));
    }

    /** Exactly these columns, in this order. */
    Translated select(List<Column> wanted) {
        if (wanted.equals(columns)) {
            return this;
        }
        if (node instanceof PlanNode.Project project && Lists.distinct(wanted).size() == wanted.size()) {
            List<Expression> picked = Lists.map(positionsOf(wanted), project.expressions()::get);
            return new Translated(new PlanNode.Project(project.input(), picked), wanted);
        }
        return compute(wanted, List.of());
    }

    /** Some of the columns, followed by computed ones. */
    Translated compute(List<Column> kept, List<Assignment> assignments) {
        List<Expression> values = Lists.concat(kept, Lists.map(assignments, Assignment::value));
        return new Translated(
                new PlanNode.Project(node, Lists.map(values, Substitution.toPositions(columns))),
                Lists.concat(kept, Lists.map(assignments, Assignment::column)));
    }
}
