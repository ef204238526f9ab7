package io.lakehouse.execution.relational;

import io.lakehouse.execution.memory.FlatSizes;
import io.lakehouse.execution.pipeline.Stage;
import io.lakehouse.execution.pipeline.Transform;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.vector.Batch;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Applies expressions to whole batches, or to pieces of them where their results would be too large. */
final class Piecewise implements Transform {
    private static final int SHRINK_FACTOR = 4;

    /** How many rows are computed before anything is known of the size of their results. */
    private static final int SAMPLE_ROWS = 256;

    private final UnaryOperator<Batch> function;
    private final List<Integer> growing;
    private Batch batch = Stage.NO_ROWS;
    private int position;
    private int pieceRows;

    /** The most rows whose results are expected to fit a batch. */
    private int fittingRows;

    /** The result's {@code growing} columns are those that are computed and have no fixed size. */
    Piecewise(UnaryOperator<Batch> function, List<Integer> growing) {
        this.function = function;
        this.growing = growing;
        this.fittingRows = growing.isEmpty() ? Integer.MAX_VALUE : SAMPLE_ROWS;
    }

    @Override
    public void start(Batch input) {
        batch = input;
        position = 0;
        pieceRows = input.size();
    }

    @Override
    public @Nullable Batch next() {
        int count = Math.min(Math.min(pieceRows, fittingRows), batch.size() - position);
        if (count == 0) {
            return null;
        }
        try {
            Batch result = function.apply(count == batch.size() ? batch : batch.slice(position, count));
            position += count;
            if (!growing.isEmpty()) {
                int rows = FlatSizes.batchRows(FlatSizes.of(result.project(growing)) / count);
                fittingRows = rows < Batch.TARGET_SIZE ? rows : Integer.MAX_VALUE;
            }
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
