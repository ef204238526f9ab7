package io.lakehouse.planner.optimizer.importer;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.And;
import io.lakehouse.execution.expression.Expression.Case;
import io.lakehouse.execution.expression.Expression.Coalesce;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.execution.expression.Expression.IsNull;
import io.lakehouse.execution.expression.Expression.Literal;
import io.lakehouse.execution.expression.Expression.Not;
import io.lakehouse.execution.expression.Expression.Or;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.planner.optimizer.scalar.ColumnSet;
import io.lakehouse.planner.optimizer.scalar.Lists;
import io.lakehouse.planner.optimizer.scalar.Terms;
import java.util.ArrayList;
import java.util.List;

/** Tells for which rows the evaluation of an expression gets as far as one of its columns. */
final class Reachability {
    private Reachability() {}

    /** The condition under which CASE, COALESCE, AND and OR let the first mention of the column be evaluated. */
    static Expression of(Column column, Expression expression) {
        ColumnSet target = ColumnSet.of(column);
        List<Expression> conditions = new ArrayList<>();
        Expression node = expression;
        while (target.touches(node) && !node.equals(column)) {
            List<Expression> operands = node.children();
            int position = 0;
            while (!target.touches(operands.get(position))) {
                position++;
            }
            conditions.addAll(toReach(node, position));
            node = operands.get(position);
        }
        return Expressions.and(conditions);
    }

    private static List<Expression> toReach(Expression parent, int position) {
        List<Expression> earlier = parent.children().subList(0, position);
        if (parent instanceof Coalesce) {
            return Lists.map(earlier, IsNull::new);
        }
        if (parent instanceof Or) {
            return Lists.map(earlier, Reachability::isNotTrue);
        }
        if (parent instanceof And) {
            return Lists.map(earlier, term -> Terms.coalesce(term, Literal.TRUE));
        }
        List<Expression> conditions = new ArrayList<>();
        if (parent instanceof Case) {
            // The operands are each condition and its result in turn.
            for (int i = 0; i < position; i += 2) {
                conditions.add(i + 1 == position ? earlier.get(i) : isNotTrue(earlier.get(i)));
            }
        }
        return conditions;
    }

    private static Expression isNotTrue(Expression condition) {
        return new Not(Terms.coalesce(condition, Literal.FALSE));
    }
}
