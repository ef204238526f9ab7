package io.lakehouse.execution.relational;

import io.lakehouse.execution.pipeline.Stage;
import io.lakehouse.execution.pipeline.Transform;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.vector.Batch;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Applies expressions to whole batches, or to ever smaller pieces of them while their results are too large. */
final class Piecewise implements Transform {
    private static final int SHRINK_FACTOR = 4;

    private final UnaryOperator<Batch> function;
    private Batch batch = Stage.NO_ROWS;
    private int position;
    private int pieceRows;

    Piecewise(UnaryOperator<Batch> function) {
        this.function = function;
    }

    @Override
    public void start(Batch input) {
        batch = input;
        position = 0;
        pieceRows = input.size();
    }

    @Override
    public @Nullable Batch next() {
        int count = Math.min(pieceRows, batch.size() - position);
        if (count == 0) {
            return null;
        }
        try {
            Batch result = function.apply(count == batch.size() ? batch : batch.slice(position, count));
            position += count;
            return result;
        } catch (LakehouseException e) {
            if (count == 1 || e.code() != ErrorCode.LIMIT_EXCEEDED) {
                throw e;
            }
            pieceRows = Math.max(1, count / SHRINK_FACTOR);
            return Stage.NO_ROWS;
        }
    }
}
