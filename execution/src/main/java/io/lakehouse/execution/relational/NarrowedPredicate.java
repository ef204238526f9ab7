package io.lakehouse.execution.relational;

import io.lakehouse.execution.evaluation.Evaluators;
import io.lakehouse.execution.evaluation.Selector;
import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.function.EvaluationContext;
import java.util.List;

/**
 * A predicate over just the columns that it reads, so that no others need be fetched for it.
 *
 * @param columns where those columns are in the original input, ascending
 */
public record NarrowedPredicate(List<Integer> columns, Expression predicate, EvaluationContext evaluation) {
    public static NarrowedPredicate of(Expression predicate, EvaluationContext evaluation) {
        List<Integer> columns = Expressions.columns(predicate).stream().boxed().toList();
        Expression narrowed = Expressions.replaceColumns(
                predicate, column -> new Expression.Column(columns.indexOf(column.index()), column.type()));
        return new NarrowedPredicate(columns, narrowed, evaluation);
    }

    public boolean isAlwaysTrue() {
        return predicate.equals(Expression.Literal.TRUE);
    }

    public Selector newSelector() {
        return Evaluators.selector(predicate, evaluation);
    }
}
