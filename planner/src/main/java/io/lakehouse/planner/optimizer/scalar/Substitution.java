package io.lakehouse.planner.optimizer.scalar;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Column;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Replaces columns by expressions, once: a replacement is not searched for further columns to replace. */
public final class Substitution implements UnaryOperator<Expression> {
    private final Map<Integer, Expression> replacements = new HashMap<>();

    /** Whether every column must be replaced: one that was not would silently name another. */
    private boolean complete;

    public static Substitution of(List<Column> columns, List<? extends Expression> replacements) {
        Substitution substitution = new Substitution();
        for (int i = 0; i < columns.size(); i++) {
            substitution.put(columns.get(i), replacements.get(i));
        }
        return substitution;
    }

    /** Renumbers each of the columns to its position in the list, which is how the executor names them. */
    public static Substitution toPositions(List<Column> columns) {
        Substitution substitution = new Substitution();
        for (int position = 0; position < columns.size(); position++) {
            Column column = columns.get(position);
            substitution.put(column, new Column(position, column.type()));
        }
        substitution.complete = true;
        return substitution;
    }

    private void put(Column column, Expression replacement) {
        replacements.put(column.index(), replacement);
    }

    @Override
    public Expression apply(Expression expression) {
        if (!(expression instanceof Column column)) {
            return Terms.mapChildren(expression, this);
        }
        if (complete && !replacements.containsKey(column.index())) {
            throw new IllegalStateException("Column " + column + " is read where no input yields it");
        }
        return replacements.getOrDefault(column.index(), column);
    }
}
