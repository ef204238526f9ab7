package io.lakehouse.execution.evaluation;

import io.lakehouse.storage.vector.Batch;

/** Computes several expressions, on one thread. What they have in common is computed once. */
@FunctionalInterface
public interface Projector {
    /** A batch with a column for each expression. */
    Batch project(Batch batch);
}
