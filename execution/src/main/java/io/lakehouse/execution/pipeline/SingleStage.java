package io.lakehouse.execution.pipeline;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An operator whose rows are all in one stage. */
public abstract class SingleStage implements Operator {
    private boolean started;

    /** An operator that holds nothing. */
    public static Operator of(Supplier<Stage> stage) {
        return new SingleStage() {
            @Override
            protected Stage start() {
                return stage.get();
            }

            @Override
            public void close() {}
        };
    }

    /** Does whatever comes before the first row. */
    protected abstract Stage start();

    @Override
    public final @Nullable Stage nextStage() {
        if (started) {
            return null;
        }
        started = true;
        return start();
    }
}
