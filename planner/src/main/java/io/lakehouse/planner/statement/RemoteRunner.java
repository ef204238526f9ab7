package io.lakehouse.planner.statement;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.planner.analysis.AnalyzedQuery;
import io.lakehouse.planner.optimizer.Pass;
import io.lakehouse.planner.remote.RemoteEngine;
import io.lakehouse.planner.remote.RemoteQuery;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Hands a query to another engine, to run it or to change the rows that it finds. */
public final class RemoteRunner implements QueryRunner {
    private final RemoteEngine engine;
    private final AnalyzedQuery query;
    private final StatementContext context;
    private final Function<Set<Pass>, PlanNode> optimizer;

    /** The optimizer gives the query's plan, made without some passes. */
    RemoteRunner(
            RemoteEngine engine,
            AnalyzedQuery query,
            StatementContext context,
            Function<Set<Pass>, PlanNode> optimizer) {
        this.engine = engine;
        this.query = query;
        this.context = context;
        this.optimizer = optimizer;
    }

    public RemoteEngine engine() {
        return engine;
    }

    /** The query as the source of an insert. */
    public RemoteQuery asSource() {
        return toRemote(optimizer.apply(unsuitablePasses()));
    }

    /** The query of a change of rows, whose engine needs to find the target and the join as they were written. */
    public RemoteQuery asWritten() {
        return toRemote(
                optimizer.apply(Set.of(Pass.JOIN_ORDER, Pass.BUILD_SIDE, Pass.EMPTY_RELATIONS, Pass.MEMBER_PRUNING)));
    }

    /** A struct that has lost members no longer has the type of the table's column. */
    @Override
    public Set<Pass> unsuitablePasses() {
        return Set.of(Pass.MEMBER_PRUNING);
    }

    @Override
    public BatchReader stream(PlanNode plan, long maxRows) {
        // A transaction learns what it has read from the planning of scans, and must assume the most.
        if (!context.scope().autoCommit()) {
            query.snapshots().forEach(snapshot -> snapshot.planFiles(Filter.TRUE, new ScanMetrics()));
        }
        return engine.run(toRemote(limited(plan, maxRows)));
    }

    @Override
    public long run(PlanNode plan, Supplier<Consumer<Batch>> sinks) {
        return runInOrder(plan, sinks.get());
    }

    @Override
    public List<String> explain(PlanNode plan) {
        return engine.explain(toRemote(plan));
    }

    private static PlanNode limited(PlanNode plan, long maxRows) {
        return maxRows == Long.MAX_VALUE
                ? plan
                : new PlanNode.Limit(
                        plan,
                        new Expression.Literal(DataType.BIGINT, 0L),
                        new Expression.Literal(DataType.BIGINT, maxRows));
    }

    private RemoteQuery toRemote(PlanNode plan) {
        return new RemoteQuery(
                plan,
                query.tables(),
                context.evaluation(),
                context.settings(),
                context.limits().cancellation());
    }
}
