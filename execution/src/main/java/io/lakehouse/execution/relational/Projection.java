package io.lakehouse.execution.relational;

import io.lakehouse.execution.evaluation.Evaluators;
import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.execution.memory.FlatSizes;
import io.lakehouse.execution.pipeline.KeyFilter;
import io.lakehouse.execution.pipeline.Operator;
import io.lakehouse.execution.pipeline.Stage;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.type.Field;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Computes a column for each expression. */
public record Projection(Operator input, List<Expression> expressions, EvaluationContext evaluation)
        implements Operator {
    @Override
    public @Nullable Stage nextStage() {
        Stage stage = input.nextStage();
        return stage == null
                ? null
                : stage.flatMap(
                        () -> new Piecewise(Evaluators.projector(expressions, evaluation)::project, growingColumns()));
    }

    private List<Integer> growingColumns() {
        return IntStream.range(0, expressions.size())
                .filter(i -> !(expressions.get(i) instanceof Expression.Column))
                .filter(i -> FlatSizes.varies(expressions.get(i).type()))
                .boxed()
                .toList();
    }

    @Override
    public void offerFilter(int column, KeyFilter filter) {
        if (expressions.get(column) instanceof Expression.Column source) {
            input.offerFilter(source.index(), filter);
        }
    }

    @Override
    public void offerBound(int column, Function<Field, Filter> bound) {
        if (expressions.get(column) instanceof Expression.Column source) {
            input.offerBound(source.index(), bound);
        }
    }

    @Override
    public void close() {
        input.close();
    }
}
