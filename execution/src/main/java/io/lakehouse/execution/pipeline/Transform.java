package io.lakehouse.execution.pipeline;

import io.lakehouse.storage.vector.Batch;
import org.jspecify.annotations.Nullable;

/** A step of one lane that may turn a batch into many, such as a join's probe. */
public interface Transform {
    /** Takes an input that has rows, once all the output of the one before has been taken. */
    void start(Batch input);

    /** More output, possibly empty, or null when the input is used up. */
    @Nullable
    Batch next();
}
