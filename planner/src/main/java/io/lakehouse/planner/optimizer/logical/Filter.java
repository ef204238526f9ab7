package io.lakehouse.planner.optimizer.logical;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.planner.optimizer.scalar.Lists;
import java.util.List;
import java.util.function.UnaryOperator;

/** The rows for which every condition is true. The conditions are tested in order. */
public record Filter(Relation input, List<Expression> conditions) implements Relation.Unary {
    public Filter {
        conditions = List.copyOf(conditions);
    }

    /** Filters a relation, without stacking one filter on another or making one with no conditions. */
    public static Relation of(Relation input, List<Expression> conditions) {
        if (conditions.isEmpty()) {
            return input;
        }
        return input instanceof Filter filter
                ? new Filter(filter.input, Lists.concat(filter.conditions, conditions))
                : new Filter(input, conditions);
    }

    @Override
    public List<Column> output() {
        return input.output();
    }

    @Override
    public void addOutput(List<Column> columns) {
        input.addOutput(columns);
    }

    @Override
    public Filter withInput(Relation newInput) {
        return new Filter(newInput, conditions);
    }

    @Override
    public List<Expression> expressions() {
        return conditions;
    }

    @Override
    public Filter mapExpressions(UnaryOperator<Expression> rewrite) {
        return new Filter(input, Lists.map(conditions, rewrite));
    }
}
