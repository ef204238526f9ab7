package io.lakehouse.execution.evaluation;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.storage.vector.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compiles expressions for one thread and one run of a statement. Compiling is cheap and generates no code. */
public final class Evaluators {
    private Evaluators() {}

    public static Evaluator evaluator(Expression expression, EvaluationContext context) {
        Node root = new Compiler(context).compile(expression);
        return batch -> Frame.of(batch).value(root);
    }

    public static Projector projector(List<Expression> expressions, EvaluationContext context) {
        List<Node> roots =
                expressions.stream().map(new Compiler(context)::compile).toList();
        return batch -> new Batch(roots.stream().map(Frame.of(batch)::value).toList(), batch.size());
    }

    public static Selector selector(Expression predicate, EvaluationContext context) {
        return new ConjunctSelector(Expressions.conjuncts(predicate).stream()
                .map(new Compiler(context)::compile)
                .toList());
    }

    /** The boxed value of an expression that reads no column. */
    public static @Nullable Object constant(Expression expression, EvaluationContext context) {
        if (expression instanceof Expression.Literal literal) {
            return literal.value();
        }
        return evaluator(expression, context).evaluate(new Batch(List.of(), 1)).value(0);
    }
}
