package io.lakehouse.planner.optimizer.logical;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.planner.optimizer.scalar.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Rows written out, whose values read no columns. */
public record Rows(List<Column> output, List<List<Expression>> rows) implements Relation.Leaf {
    /** One row of no columns: what a SELECT without FROM reads. */
    public static final Rows UNIT = new Rows(List.of(), List.of(List.of()));

    public static Rows none(List<Column> columns) {
        return new Rows(columns, List.of());
    }

    public static boolean isNone(Relation relation) {
        return relation instanceof Rows values && values.rows.isEmpty();
    }

    public static boolean isUnit(Relation relation) {
        return relation instanceof Rows values && values.rows.size() == 1 && values.output.isEmpty();
    }

    @Override
    public List<Expression> expressions() {
        List<Expression> values = new ArrayList<>();
        rows.forEach(values::addAll);
        return values;
    }

    @Override
    public Rows mapExpressions(UnaryOperator<Expression> rewrite) {
        return new Rows(output, Lists.map(rows, row -> Lists.map(row, rewrite)));
    }
}
