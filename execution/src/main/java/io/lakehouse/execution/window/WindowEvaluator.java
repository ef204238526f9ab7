package io.lakehouse.execution.window;

import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Vector;

/** Computes one call for the pages of a segment, in their order. */
interface WindowEvaluator {
    Vector evaluate(Batch page, Positions positions);

    /** What it keeps between pages, beyond a few pages' worth. */
    default long retainedBytes() {
        return 0;
    }
}
