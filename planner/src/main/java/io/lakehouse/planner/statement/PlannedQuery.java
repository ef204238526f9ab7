package io.lakehouse.planner.statement;

import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.planner.analysis.AnalyzedQuery;
import io.lakehouse.planner.analysis.Analyzer;
import io.lakehouse.planner.analysis.NameResolver;
import io.lakehouse.planner.api.ResultColumn;
import io.lakehouse.planner.catalog.Relations;
import io.lakehouse.planner.optimizer.Pass;
import io.lakehouse.planner.option.Options;
import io.lakehouse.planner.query.QueryPlanner;
import io.lakehouse.planner.remote.EngineChoice;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.filter.Filter;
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
    private @Nullable QueryRunner runner;

    private PlannedQuery(SqlNode query, StatementContext context, Optional<NameResolver> names) {
        this.relations = context.relations();
        this.analyzed = new Analyzer(names.orElse(relations), context.parameterTypes()).analyze(query);
        this.context = context;
    }

    /** Resolves and checks the query. It is optimized only if it is then run or explained. */
    public static PlannedQuery plan(SqlNode query, StatementContext context) {
        return Checkpoints.during(context::checkCancelled, () -> new PlannedQuery(query, context, Optional.empty()));
    }

    /** Some columns of rows that have no name in any catalog, and so are always read here. */
    public static PlannedQuery scan(Snapshot rows, List<String> columns, StatementContext context) {
        List<SqlNode> items = columns.stream().map(column -> Nodes.name(column)).toList();
        SqlNode query = Nodes.select(items, Nodes.name("rows"), null);
        PlannedQuery planned = new PlannedQuery(query, context, Optional.of(NameResolver.always(rows)));
        planned.runner = new EmbeddedRunner(planned.analyzed, context);
        return planned;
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
            return analyzed.withRoom(() -> Scalars.exactFilter(scan.predicate(), scan.fields(), context.evaluation()));
        }
        return Optional.empty();
    }

    BatchReader stream(long maxRows) {
        return runner().stream(physical(), maxRows);
    }

    /** Feeds the rows to a sink for each thread, and returns their number. */
    public long run(Supplier<Consumer<Batch>> sinks) {
        return runner().run(physical(), sinks);
    }

    /** Feeds the rows to one sink in their order, and returns their number. */
    public long runInOrder(Consumer<Batch> sink) {
        return runner().runInOrder(physical(), sink);
    }

    /** The plan, with measurements if it has been {@linkplain #run run} here in a context that keeps them. */
    public List<String> explain() {
        return runner().explain(physical());
    }

    /** Empty if the query runs here. */
    public Optional<RemoteRunner> remote() {
        return runner() instanceof RemoteRunner remote ? Optional.of(remote) : Optional.empty();
    }

    /** Chosen late, since a query that is only described needs no engine. */
    private QueryRunner runner() {
        if (runner == null) {
            runner = EngineChoice.forQuery(analyzed.snapshots(), relations.reachedConfined(), context.settings())
                    .<QueryRunner>map(engine -> new RemoteRunner(engine, analyzed, context, this::optimize))
                    .orElseGet(() -> new EmbeddedRunner(analyzed, context));
        }
        return runner;
    }

    private PlanNode physical() {
        if (plan == null) {
            plan = optimize(runner().unsuitablePasses());
        }
        return plan;
    }

    private PlanNode optimize(Set<Pass> unsuitable) {
        Set<Pass> disabled = EnumSet.noneOf(Pass.class);
        disabled.addAll(context.settings().get(Options.DISABLED_OPTIMIZER_PASSES));
        disabled.addAll(unsuitable);
        return Checkpoints.during(
                context::checkCancelled,
                () -> analyzed.withRoom(
                        () -> QueryPlanner.shared().plan(analyzed.root(), analyzed.snapshots(), disabled)));
    }
}
