package io.lakehouse.planner.statement;

import io.lakehouse.execution.engine.QueryExecutor;
import io.lakehouse.execution.engine.RunContext;
import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.pipeline.DeepStack;
import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.planner.analysis.AnalyzedQuery;
import io.lakehouse.planner.analysis.Analyzer;
import io.lakehouse.planner.analysis.NameResolver;
import io.lakehouse.planner.analysis.Relation;
import io.lakehouse.planner.api.ResultColumn;
import io.lakehouse.planner.catalog.Relations;
import io.lakehouse.planner.optimizer.Pass;
import io.lakehouse.planner.option.Options;
import io.lakehouse.planner.query.QueryPlanner;
import io.lakehouse.planner.remote.RemoteEngine;
import io.lakehouse.planner.remote.RemoteQuery;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.snapshot.MemorySnapshot;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.work.Checkpoints;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** A query bound to the snapshots and parameter values of one run of a statement. */
public final class PlannedQuery {
    private final Relations relations;
    private final AnalyzedQuery analyzed;
    private final StatementContext context;
    private @Nullable PlanNode plan;
    private @Nullable List<String> measurements;

    private PlannedQuery(SqlNode query, StatementContext context, Optional<NameResolver> names) {
        this.relations = context.relations();
        this.analyzed = new Analyzer(names.orElse(relations), context.parameterTypes()).analyze(query);
        this.context = context;
    }

    /** Resolves and checks the query. It is optimized only if it is then run or explained. */
    public static PlannedQuery plan(SqlNode query, StatementContext context) {
        return Checkpoints.during(context::checkCancelled, () -> new PlannedQuery(query, context, Optional.empty()));
    }

    /** Some columns of rows that have no name in any catalog. */
    public static PlannedQuery scan(Snapshot rows, List<String> columns, StatementContext context) {
        List<SqlNode> items = columns.stream().map(column -> Nodes.name(column)).toList();
        SqlNode query = Nodes.select(items, Nodes.name("rows"), null);
        return new PlannedQuery(query, context, Optional.of(NameResolver.always(rows)));
    }

    public List<ResultColumn> columns() {
        return analyzed.columns();
    }

    public List<String> labels() {
        return columns().stream().map(ResultColumn::label).toList();
    }

    public List<DataType> types() {
        return columns().stream().map(ResultColumn::type).toList();
    }

    /** Nullable columns of the result's types, under these names or, with none, under its labels. */
    public Schema schemaNamed(List<String> names) {
        List<DataType> types = types();
        if (!names.isEmpty() && names.size() != types.size()) {
            throw new LakehouseException(
                    ErrorCode.INVALID_STATEMENT,
                    "The list of columns has " + names.size() + " names, and the query gives " + types.size());
        }
        List<String> chosen = names.isEmpty() ? labels() : names;
        return new Schema(IntStream.range(0, types.size())
                .mapToObj(i -> Field.of(chosen.get(i), types.get(i).plain()))
                .toList());
    }

    public Map<Integer, DataType> parameterTypes() {
        return byIndex(analyzed.parameterTypes());
    }

    static Map<Integer, DataType> byIndex(List<DataType> types) {
        Map<Integer, DataType> byIndex = new HashMap<>();
        types.forEach(type -> byIndex.put(byIndex.size(), type));
        return byIndex;
    }

    public boolean readsView(TableName view) {
        return relations.reached(view);
    }

    /** Whether it reads a catalog other than the one that the statement changes. */
    public boolean readsOtherCatalogs() {
        return relations.leftTarget();
    }

    /** Whether the query promises an order. */
    public boolean isSorted() {
        PlanNode node = physical();
        while (node instanceof PlanNode.Project || node instanceof PlanNode.Limit) {
            node = node.inputs().get(0);
        }
        return node instanceof PlanNode.Sort || node instanceof PlanNode.TopN;
    }

    /** The condition as storage states it, if the query only picks the rows of one table by such a condition. */
    public Optional<Filter> asFilter() {
        PlanNode node = physical();
        while (node instanceof PlanNode.Project project) {
            node = project.input();
        }
        if (node instanceof PlanNode.Scan scan && analyzed.tables().size() == 1) {
            return withRoom(() -> Scalars.exactFilter(scan.predicate(), scan.fields(), context.evaluation()));
        }
        return Optional.empty();
    }

    BatchReader stream(long maxRows) {
        Optional<RemoteEngine> remote = remoteEngine();
        if (remote.isPresent()) {
            recordReads();
            return remote.get().run(toRemote(limited(physical(), maxRows)));
        }
        BatchReader rows = withRoom(() -> context.services().executor().start(physical(), runContext(), maxRows));
        return analyzed.deep() ? DeepStack.reading(rows) : rows;
    }

    /** Feeds the rows to a sink for each thread, and returns their number. */
    public long run(Supplier<Consumer<Batch>> sinks) {
        return remoteEngine().isPresent() ? drain(sinks.get()) : withRoom(() -> run(sinks, context));
    }

    private long run(Supplier<Consumer<Batch>> sinks, StatementContext within) {
        RunContext run = within.runContext(snapshots());
        LongAdder rows = new LongAdder();
        Supplier<Consumer<Batch>> counting = () -> sinks.get().andThen(batch -> rows.add(batch.size()));
        QueryExecutor executor = context.services().executor();
        if (context.measuring()) {
            measurements = executor.explainAnalyze(physical(), run, counting);
        } else {
            executor.run(physical(), run, counting);
        }
        return rows.sum();
    }

    /** Feeds the rows to one sink in their order, and returns their number. */
    public long runInOrder(Consumer<Batch> sink) {
        if (context.measuring() && remoteEngine().isEmpty()) {
            // Only a run into sinks is measured, and that keeps the order on one thread alone.
            return withRoom(() -> run(() -> sink, context.onOneThread()));
        }
        return drain(sink);
    }

    private long drain(Consumer<Batch> sink) {
        long rows = 0;
        try (BatchReader reader = stream(Long.MAX_VALUE)) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                sink.accept(batch);
                rows += batch.size();
            }
        }
        return rows;
    }

    /** The plan, with measurements if it has been {@linkplain #run run} in a context that keeps them. */
    public List<String> explain() {
        Optional<RemoteEngine> remote = remoteEngine();
        if (remote.isPresent()) {
            return remote.get().explain(toRemote(physical()));
        }
        return measurements == null
                ? withRoom(() -> context.services().executor().explain(physical(), runContext()))
                : measurements;
    }

    /** The query for a remote change of rows, whose engine needs to find the target and the join as they were written. */
    public RemoteQuery asWritten() {
        Set<Pass> disabled = EnumSet.of(Pass.JOIN_ORDER, Pass.BUILD_SIDE, Pass.EMPTY_RELATIONS, Pass.MEMBER_PRUNING);
        return toRemote(optimize(disabled));
    }

    public RemoteQuery toRemote() {
        return toRemote(physical());
    }

    private RemoteQuery toRemote(PlanNode root) {
        return new RemoteQuery(
                root,
                analyzed.tables(),
                context.evaluation(),
                context.settings(),
                context.limits().cancellation());
    }

    /** Whether it reads nothing but descriptions of tables, which only this process has. */
    public boolean readsOnlyMetadata() {
        return !analyzed.tables().isEmpty() && snapshots().stream().allMatch(MemorySnapshot.class::isInstance);
    }

    private Optional<RemoteEngine> remoteEngine() {
        return readsOnlyMetadata() ? Optional.empty() : RemoteEngine.chosenBy(context.settings());
    }

    /** A transaction learns what it has read from the planning of scans, and must assume the most. */
    private void recordReads() {
        if (!context.scope().autoCommit()) {
            snapshots().forEach(snapshot -> snapshot.planFiles(Filter.TRUE, new ScanMetrics()));
        }
    }

    private static PlanNode limited(PlanNode root, long maxRows) {
        return maxRows == Long.MAX_VALUE
                ? root
                : new PlanNode.Limit(
                        root,
                        new Expression.Literal(DataType.BIGINT, 0L),
                        new Expression.Literal(DataType.BIGINT, maxRows));
    }

    private PlanNode physical() {
        if (plan == null) {
            Set<Pass> disabled = EnumSet.noneOf(Pass.class);
            disabled.addAll(context.settings().get(Options.DISABLED_OPTIMIZER_PASSES));
            if (remoteEngine().isPresent()) {
                // A struct that has lost members no longer has the type of the table's column.
                disabled.add(Pass.MEMBER_PRUNING);
            }
            plan = optimize(disabled);
        }
        return plan;
    }

    private PlanNode optimize(Set<Pass> disabled) {
        return Checkpoints.during(
                context::checkCancelled,
                () -> withRoom(() -> QueryPlanner.shared().plan(analyzed.root(), snapshots(), disabled)));
    }

    /** A short statement may still be deep, through a view or a table's constraints. */
    private <T> T withRoom(Supplier<T> work) {
        return analyzed.deep() ? DeepStack.call(work) : work.get();
    }

    private RunContext runContext() {
        return context.runContext(snapshots());
    }

    private List<Snapshot> snapshots() {
        return analyzed.tables().stream().map(Relation.Table::snapshot).toList();
    }
}
