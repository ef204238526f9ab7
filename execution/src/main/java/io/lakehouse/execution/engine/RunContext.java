package io.lakehouse.execution.engine;

import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.execution.pipeline.Cancellation;
import io.lakehouse.execution.pipeline.ProgressMeter;
import io.lakehouse.storage.snapshot.Snapshot;
import java.util.List;

/**
 * What one run of a plan is bound to.
 *
 * @param snapshots by the slots of the plan's scans
 * @param cancellation may be shared by all the queries of a statement
 * @param progress likewise
 */
public record RunContext(
        List<Snapshot> snapshots,
        EvaluationContext evaluation,
        Resources resources,
        Cancellation cancellation,
        ProgressMeter progress) {}
