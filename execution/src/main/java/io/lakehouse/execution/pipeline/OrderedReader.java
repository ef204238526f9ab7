package io.lakehouse.execution.pipeline;

import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import org.jspecify.annotations.Nullable;

/** The rows of an operator in their order, one stage after another, with no empty batches. */
final class OrderedReader implements BatchReader {
    private final QueryContext context;
    private final Operator input;
    private @Nullable ReadAhead stage;
    private boolean closed;

    OrderedReader(QueryContext context, Operator input) {
        this.context = context;
        this.input = input;
    }

    @Override
    public @Nullable Batch next() {
        while (!closed) {
            if (stage == null) {
                context.checkCancelled();
                Stage next = input.nextStage();
                if (next == null) {
                    close();
                    return null;
                }
                stage = new ReadAhead(context, next);
            }
            Batch batch = stage.next();
            if (batch != null) {
                return batch;
            }
            stage.close();
            stage = null;
        }
        return null;
    }

    @Override
    public void close() {
        closed = true;
        try (input) {
            if (stage != null) {
                stage.close();
                stage = null;
            }
        }
    }
}
