package io.lakehouse.planner.optimizer.scalar;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.And;
import io.lakehouse.execution.expression.Expression.Call;
import io.lakehouse.execution.expression.Expression.Case;
import io.lakehouse.execution.expression.Expression.Cast;
import io.lakehouse.execution.expression.Expression.Coalesce;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.execution.expression.Expression.FieldAccess;
import io.lakehouse.execution.expression.Expression.InList;
import io.lakehouse.execution.expression.Expression.IsNull;
import io.lakehouse.execution.expression.Expression.Literal;
import io.lakehouse.execution.expression.Expression.Not;
import io.lakehouse.execution.expression.Expression.Or;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.function.Determinism;
import java.util.OptionalLong;
import java.util.function.Predicate;

/** What a rewrite must know of an expression before it moves, copies or drops it. */
public final class Traits {
    private Traits() {}

    /** Whether each evaluation may give another value, so that it must be neither repeated nor moved. */
    public static boolean isVolatile(Expression expression) {
        return (expression instanceof Call call && call.function().definition().determinism() == Determinism.VOLATILE)
                || (expression instanceof Expression.Lambda lambda && isVolatile(lambda.body()))
                || Lists.any(expression.children(), Traits::isVolatile);
    }

    /** Whether it must not be evaluated for rows that would not have reached it. */
    public static boolean canFail(Expression expression) {
        return Expressions.canFail(expression) || isVolatile(expression);
    }

    /** Whether it has one value throughout a run of the statement. */
    public static boolean isConstant(Expression expression) {
        return ColumnSet.EMPTY.covers(expression) && !isVolatile(expression);
    }

    public static boolean isNullLiteral(Expression expression) {
        return expression instanceof Literal literal && literal.value() == null;
    }

    public static boolean isNeverTrue(Expression predicate) {
        return predicate.equals(Literal.FALSE) || isNullLiteral(predicate);
    }

    public static OptionalLong longValue(Expression expression) {
        return expression instanceof Literal literal && literal.value() instanceof Long value
                ? OptionalLong.of(value)
                : OptionalLong.empty();
    }

    /** The number of nodes. */
    public static int size(Expression expression) {
        int size = 1;
        for (Expression child : expression.children()) {
            size += size(child);
        }
        return size;
    }

    /** The number of nodes on the longest way down. */
    public static int depth(Expression expression) {
        int below = 0;
        for (Expression child : expression.children()) {
            below = Math.max(below, depth(child));
        }
        return below + 1;
    }

    /** Whether a predicate cannot be true for a row in which all of the columns are null. */
    public static boolean rejectsNulls(Expression predicate, ColumnSet columns) {
        if (predicate instanceof And and) {
            return Lists.any(and.terms(), term -> rejectsNulls(term, columns));
        }
        if (predicate instanceof Or or) {
            return Lists.all(or.terms(), term -> rejectsNulls(term, columns));
        }
        if (predicate instanceof Not not && not.input() instanceof IsNull isNull) {
            return isNullWith(isNull.input(), columns);
        }
        return isNullWith(predicate, columns);
    }

    /** Whether the expression is null whenever all of the columns are. */
    private static boolean isNullWith(Expression expression, ColumnSet columns) {
        Predicate<Expression> isNull = operand -> isNullWith(operand, columns);
        if (expression instanceof Column column) {
            return columns.contains(column);
        }
        if (expression instanceof InList in) {
            return isNull.test(in.value());
        }
        if (expression instanceof Case choice) {
            return isNull.test(choice.otherwise())
                    && Lists.all(
                            choice.branches(),
                            branch -> rejectsNulls(branch.condition(), columns) || isNull.test(branch.result()));
        }
        if (expression instanceof Coalesce || expression instanceof And || expression instanceof Or) {
            return Lists.all(expression.children(), isNull);
        }
        return isStrict(expression) ? Lists.any(expression.children(), isNull) : isNullLiteral(expression);
    }

    /** Whether a null in any operand makes it null. */
    static boolean isStrict(Expression expression) {
        return expression instanceof Call call
                ? call.function().definition().strict()
                : expression instanceof Cast || expression instanceof Not || expression instanceof FieldAccess;
    }
}
