package io.lakehouse.planner.query;

import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.planner.optimizer.Optimizer;
import io.lakehouse.planner.optimizer.Pass;
import io.lakehouse.planner.optimizer.estimate.TableFacts;
import io.lakehouse.planner.optimizer.importer.Importer;
import io.lakehouse.planner.optimizer.logical.Identities;
import io.lakehouse.planner.optimizer.logical.Plan;
import io.lakehouse.planner.physical.PhysicalPlanner;
import io.lakehouse.planner.syntax.Nesting;
import io.lakehouse.storage.snapshot.Snapshot;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;

/** Turns an analyzed query into the plan that the executor runs. Thread-safe. */
public final class QueryPlanner {
    private static final QueryPlanner SHARED = new QueryPlanner();

    private final PlanCache cache = new PlanCache();

    QueryPlanner() {}

    /** The planner of this JVM. Its cache holds no snapshot, setting or value, so all sessions can share it. */
    public static QueryPlanner shared() {
        return SHARED;
    }

    /**
     * A plan whose columns are the query's. It holds no snapshot: the caller runs it with these tables.
     *
     * @param tables by slot; only their statistics are read, and only if the query has joins
     */
    public PlanNode plan(RelNode query, List<Snapshot> tables, Set<Pass> disabled) {
        return Nesting.guard(() -> planOrFind(query, tables, disabled));
    }

    /** Drops the cached plans that came from statistics, so that a test sees the same reads each time that it runs. */
    public void forgetJoinPlans() {
        cache.forgetJoinPlans();
    }

    private PlanNode planOrFind(RelNode query, List<Snapshot> tables, Set<Pass> disabled) {
        Identities identities = new Identities();

        Plan imported = Importer.read(query, tables, identities, disabled);
        TableFacts facts = new TableFacts(tables);
        return cache.get(imported, facts, disabled, () -> {
            Plan optimized = Optimizer.optimize(imported, identities, facts, disabled);
            return PhysicalPlanner.translate(optimized, identities, facts, disabled);
        });
    }
}
