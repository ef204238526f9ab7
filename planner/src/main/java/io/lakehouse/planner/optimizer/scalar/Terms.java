package io.lakehouse.planner.optimizer.scalar;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Case;
import io.lakehouse.execution.expression.Expression.Coalesce;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.execution.expression.Expression.Literal;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.function.Arguments;
import io.lakehouse.execution.function.BoundFunction;
import io.lakehouse.execution.function.OperatorNames;
import io.lakehouse.execution.function.builtin.BuiltinFunctions;
import io.lakehouse.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Builds the small expressions that rewrites add to a plan. */
public final class Terms {
    private Terms() {}

    public static Literal bigint(long value) {
        return new Literal(DataType.BIGINT, value);
    }

    public static Literal nullOf(DataType type) {
        return new Literal(type, null);
    }

    public static Expression equal(Expression left, Expression right) {
        return Expressions.call(OperatorNames.EQUAL, left, right);
    }

    /** For each pair, that the two are equal or both null. */
    public static List<Expression> allNotDistinct(List<Column> left, List<Column> right) {
        List<Expression> terms = new ArrayList<>();
        for (int i = 0; i < left.size(); i++) {
            terms.add(Expressions.call(OperatorNames.NOT_DISTINCT, left.get(i), right.get(i)));
        }
        return terms;
    }

    public static Expression coalesce(Expression first, Expression second) {
        return new Coalesce(List.of(first, second));
    }

    public static Expression when(Expression condition, Expression result, Expression otherwise) {
        return condition.equals(Literal.TRUE)
                ? result
                : new Case(List.of(new Expression.When(condition, result)), otherwise);
    }

    /** The value, which is not evaluated for a row where the condition is not true. */
    public static Expression nullUnless(Expression condition, Expression value) {
        return when(condition, value, nullOf(value.type()));
    }

    /** Resolves an aggregate or window function. */
    public static BoundFunction bind(String name, List<Column> arguments) {
        return BuiltinFunctions.registry().resolve(name, Arguments.of(Lists.map(arguments, Column::type)));
    }

    /** Rewrites an expression's operands, and returns the same instance if none of them changes. */
    public static Expression mapChildren(Expression expression, UnaryOperator<Expression> rewrite) {
        List<Expression> children = expression.children();
        List<Expression> rewritten = Lists.map(children, rewrite);
        return Lists.sameInstances(children, rewritten) ? expression : expression.withChildren(rewritten);
    }
}
