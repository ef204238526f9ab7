package io.lakehouse.execution.aggregate;

import io.lakehouse.execution.evaluation.Evaluators;
import io.lakehouse.execution.evaluation.Projector;
import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.execution.pipeline.Operator;
import io.lakehouse.execution.pipeline.Stage;
import io.lakehouse.execution.pipeline.Transform;
import io.lakehouse.execution.rows.Batches;
import io.lakehouse.storage.vector.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives several copies of each row, each with some more columns.
 *
 * @param copies for each copy, the expressions of the added columns
 */
record Expansion(Operator input, List<List<Expression>> copies) implements Operator {
    @Override
    public @Nullable Stage nextStage() {
        Stage stage = input.nextStage();
        return stage == null ? null : stage.flatMap(() -> new Copier(copies));
    }

    @Override
    public void close() {
        input.close();
    }

    private static final class Copier implements Transform {
        private final List<Projector> projectors;
        private Batch batch = Stage.NO_ROWS;
        private int copy;

        Copier(List<List<Expression>> copies) {
            projectors = copies.stream()
                    .map(columns -> Evaluators.projector(columns, EvaluationContext.NONE))
                    .toList();
        }

        @Override
        public void start(Batch input) {
            batch = input;
            copy = 0;
        }

        @Override
        public @Nullable Batch next() {
            return copy == projectors.size()
                    ? null
                    : Batches.append(
                            batch, projectors.get(copy++).project(batch).columns());
        }
    }
}
