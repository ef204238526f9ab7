package io.lakehouse.execution.relational;

import io.lakehouse.execution.evaluation.Evaluators;
import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.execution.pipeline.KeyFilter;
import io.lakehouse.execution.pipeline.Operator;
import io.lakehouse.execution.pipeline.Stage;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.type.Field;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keeps the rows for which a predicate is TRUE. */
public record Selection(Operator input, Expression predicate, EvaluationContext evaluation) implements Operator {
    @Override
    public @Nullable Stage nextStage() {
        Stage stage = input.nextStage();
        return stage == null
                ? null
                : stage.flatMap(() -> new Piecewise(Evaluators.selector(predicate, evaluation)::filter, List.of()));
    }

    @Override
    public void offerFilter(int column, KeyFilter filter) {
        input.offerFilter(column, filter);
    }

    @Override
    public void offerBound(int column, Function<Field, Filter> bound) {
        input.offerBound(column, bound);
    }

    @Override
    public void close() {
        input.close();
    }
}
