package io.lakehouse.execution.evaluation;

import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Vector;

/** Computes one expression, on one thread. */
@FunctionalInterface
public interface Evaluator {
    /** The value for every row, in any encoding. */
    Vector evaluate(Batch batch);
}
