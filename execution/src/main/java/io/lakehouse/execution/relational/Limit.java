package io.lakehouse.execution.relational;

import io.lakehouse.execution.pipeline.Operator;
import io.lakehouse.execution.pipeline.QueryContext;
import io.lakehouse.execution.pipeline.SingleStage;
import io.lakehouse.execution.pipeline.Stage;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import org.jspecify.annotations.Nullable;

/** Skips some rows and gives some more, in order, and then stops its input. */
public final class Limit extends SingleStage {
    private final BatchReader input;
    private long toSkip;
    private long toGive;

    public Limit(QueryContext context, Operator input, long offset, long count) {
        this.input = context.stream(input);
        this.toSkip = offset;
        this.toGive = count;
    }

    @Override
    protected Stage start() {
        return Stage.sequential(this::next);
    }

    private @Nullable Batch next() {
        Batch batch = toGive == 0 ? null : input.next();
        if (batch == null) {
            return null;
        }
        int skipped = (int) Math.min(toSkip, batch.size());
        int given = (int) Math.min(toGive, batch.size() - skipped);
        toSkip -= skipped;
        toGive -= given;
        if (toGive == 0) {
            input.close();
        }
        return batch.slice(skipped, given);
    }

    @Override
    public void close() {
        input.close();
    }
}
