package io.lakehouse.execution.evaluation;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.function.Determinism;
import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;

/**
 * Replaces the parts of an expression that read no column by their values. A part that raises an error stays as it
 * is, since no row may ever reach it.
 */
public final class ConstantFolder {
    private ConstantFolder() {}

    /** Folds what is the same in every run, so that the result may be kept in a cached plan. */
    public static Expression fold(Expression expression) {
        return Expressions.rewrite(
                expression, node -> foldNode(node, Determinism.DETERMINISTIC, EvaluationContext.NONE));
    }

    /** Also folds what is fixed for one run: parameters, the start time and what depends on the zone. */
    public static Expression fold(Expression expression, EvaluationContext context) {
        return Expressions.rewrite(expression, node -> foldNode(node, Determinism.PER_STATEMENT, context));
    }

    private static Expression foldNode(Expression node, Determinism limit, EvaluationContext context) {
        if (node instanceof Expression.Column
                || node instanceof Expression.Lambda
                || !node.children().stream().allMatch(ConstantFolder::isKnown)
                || Expressions.determinism(node).compareTo(limit) > 0) {
            return node;
        }
        // Long lists of keys are mostly this, and compiling each would take longer than the query.
        if (node instanceof Expression.Cast cast
                && cast.input() instanceof Expression.Literal literal
                && literal.type().equals(DataType.INTEGER)
                && cast.type().equals(DataType.BIGINT)
                && literal.value() instanceof Integer value) {
            return new Expression.Literal(DataType.BIGINT, value.longValue());
        }
        try {
            return new Expression.Literal(node.type(), Evaluators.constant(node, context));
        } catch (LakehouseException e) {
            return node;
        }
    }

    private static boolean isKnown(Expression operand) {
        return operand instanceof Expression.Literal
                || (operand instanceof Expression.Lambda lambda
                        && lambda.captures().stream().allMatch(ConstantFolder::isKnown));
    }
}
