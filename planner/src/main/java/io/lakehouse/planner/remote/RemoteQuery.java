package io.lakehouse.planner.remote;

import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.execution.pipeline.Cancellation;
import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.planner.analysis.Relation;
import io.lakehouse.planner.option.Settings;
import java.util.List;

/**
 * One run of a plan.
 *
 * @param tables by the slot of their scans
 */
public record RemoteQuery(
        PlanNode plan,
        List<Relation.Table> tables,
        EvaluationContext evaluation,
        Settings settings,
        Cancellation cancellation) {}
