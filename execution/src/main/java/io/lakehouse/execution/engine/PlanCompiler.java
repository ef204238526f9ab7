package io.lakehouse.execution.engine;

import static java.util.Objects.requireNonNull;

import io.lakehouse.execution.aggregate.Aggregation;
import io.lakehouse.execution.evaluation.Evaluators;
import io.lakehouse.execution.explain.Profile;
import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.execution.join.HashJoin;
import io.lakehouse.execution.pipeline.Operator;
import io.lakehouse.execution.pipeline.PageScan;
import io.lakehouse.execution.pipeline.QueryContext;
import io.lakehouse.execution.pipeline.Sequence;
import io.lakehouse.execution.pipeline.SingleStage;
import io.lakehouse.execution.pipeline.Slices;
import io.lakehouse.execution.pipeline.Stage;
import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.execution.recursion.RecursiveUnion;
import io.lakehouse.execution.relational.Limit;
import io.lakehouse.execution.relational.Projection;
import io.lakehouse.execution.relational.Selection;
import io.lakehouse.execution.relational.Series;
import io.lakehouse.execution.relational.SharedRows;
import io.lakehouse.execution.relational.Unnest;
import io.lakehouse.execution.scan.MetadataAnswer;
import io.lakehouse.execution.scan.TableScan;
import io.lakehouse.execution.sort.Sort;
import io.lakehouse.execution.window.Window;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchBuilder;
import io.lakehouse.storage.work.WorkContext;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns plan nodes into operators for one run. Making an operator does none of its work. */
final class PlanCompiler {
    private final QueryContext context;
    private final RunContext run;
    private final EvaluationContext evaluation;
    private final @Nullable Profile profile;
    private final Scope scope;

    PlanCompiler(QueryContext context, RunContext run, @Nullable Profile profile, Scope scope) {
        this.scope = scope;
        this.context = context;
        this.run = run;
        this.evaluation = run.evaluation();
        this.profile = profile;
    }

    Operator compile(PlanNode node) {
        Operator operator = operatorFor(node);
        return profile == null ? operator : profile.measure(node, operator);
    }

    private Operator operatorFor(PlanNode node) {
        if (node instanceof PlanNode.Leaf leaf) {
            return leafOperator(leaf);
        }
        if (node instanceof PlanNode.Shared shared) {
            return scope.sharedRows(
                            shared,
                            home -> new SharedRows(context, () -> within(home).compile(shared.input())))
                    .newReader();
        }
        if (node instanceof PlanNode.Unary unary) {
            return unaryOperator(unary, compile(unary.input()));
        }
        if (node instanceof PlanNode.Join join) {
            return new HashJoin(context, join, evaluation, compile(join.left()), compile(join.right()));
        }
        if (node instanceof PlanNode.RecursiveUnion recursion) {
            return new RecursiveUnion(context, recursion, compile(recursion.seed()), previous -> {
                Scope round = scope.enterRound(recursion.id(), previous);
                return round.closingWith(within(round).compile(recursion.step()));
            });
        }
        return new Sequence(node.inputs().stream()
                .<Supplier<Operator>>map(input -> () -> compile(input))
                .toList());
    }

    private PlanCompiler within(Scope other) {
        return new PlanCompiler(context, run, profile, other);
    }

    private Operator leafOperator(PlanNode.Leaf node) {
        if (node instanceof PlanNode.Scan scan) {
            return scanOperator(scan);
        }
        if (node instanceof PlanNode.WorkTable table) {
            return PageScan.sharing(scope.previousRound(table.id()));
        }
        if (node instanceof PlanNode.Values values) {
            return SingleStage.of(() -> valuesStage(values));
        }
        PlanNode.Series series = (PlanNode.Series) node;
        UnaryOperator<Stage> progress = run.progress().expect(OptionalLong.empty());
        return SingleStage.of(() -> progress.apply(seriesStage(series)));
    }

    private Operator unaryOperator(PlanNode.Unary node, Operator input) {
        if (node instanceof PlanNode.Filter filter) {
            return new Selection(input, filter.predicate(), evaluation);
        }
        if (node instanceof PlanNode.Project project) {
            return new Projection(input, project.expressions(), evaluation);
        }
        if (node instanceof PlanNode.Aggregate aggregate) {
            return aggregateOperator(aggregate, input);
        }
        if (node instanceof PlanNode.Window window) {
            return new Window(context, window, evaluation, input);
        }
        if (node instanceof PlanNode.Sort sort) {
            return new Sort(context, input, sort.keys());
        }
        if (node instanceof PlanNode.TopN top) {
            long offset = rowCount(top.offset(), "OFFSET", 0);
            long count = rowCount(top.count(), "LIMIT", Long.MAX_VALUE);
            long needed = count > Long.MAX_VALUE - offset ? Long.MAX_VALUE : offset + count;
            return new Limit(context, new Sort(context, input, top.keys(), needed), offset, count);
        }
        if (node instanceof PlanNode.Limit limit) {
            return new Limit(
                    context,
                    input,
                    rowCount(limit.offset(), "OFFSET", 0),
                    rowCount(limit.count(), "LIMIT", Long.MAX_VALUE));
        }
        return new Unnest(input, (PlanNode.Unnest) node);
    }

    private Operator scanOperator(PlanNode.Scan scan) {
        Snapshot snapshot = run.snapshots().get(scan.slot());
        ScanMetrics metrics = profile == null ? new ScanMetrics() : profile.scanMetrics(scan);
        UnaryOperator<Stage> progress = run.progress().expect(snapshot.estimatedRowCount());
        WorkContext work = new WorkContext(
                context.memory(), run.resources().temporaryDirectory(), Runnable::run, 1, run.cancellation()::check);
        if (run.resources().pushesDown()) {
            return new TableScan(scan, snapshot, evaluation, metrics, progress, work);
        }
        Operator allRows = new TableScan(
                new PlanNode.Scan(scan.slot(), scan.fields()), snapshot, evaluation, metrics, progress, work);
        Operator selected = new Selection(allRows, scan.predicate(), evaluation);
        return SingleStage.of(
                () -> requireNonNull(selected.nextStage()).map(() -> batch -> batch.project(scan.outputs())));
    }

    private Operator aggregateOperator(PlanNode.Aggregate node, Operator input) {
        if (!run.resources().pushesDown() || !MetadataAnswer.applies(node)) {
            return Aggregation.create(context, node, input);
        }
        return Sequence.deferred(() -> MetadataAnswer.find(node, run.snapshots(), evaluation)
                .map(row -> SingleStage.of(() -> Stage.ofBatches(1, morsel -> row)))
                .orElseGet(() -> Aggregation.create(context, node, input)));
    }

    private Stage valuesStage(PlanNode.Values values) {
        return Slices.stage(values.rows().size(), Batch.TARGET_SIZE, (from, count) -> {
            BatchBuilder batch = new BatchBuilder(values.types(), count);
            for (List<Expression> row : values.rows().subList(from, from + count)) {
                List<@Nullable Object> boxed = new ArrayList<>(row.size());
                row.forEach(value -> boxed.add(Evaluators.constant(value, evaluation)));
                batch.appendValues(boxed);
            }
            return batch.build();
        });
    }

    private Stage seriesStage(PlanNode.Series series) {
        if (Evaluators.constant(series.start(), evaluation) instanceof Long start
                && Evaluators.constant(series.stop(), evaluation) instanceof Long stop
                && Evaluators.constant(series.step(), evaluation) instanceof Long step) {
            return Series.stage(start, stop, step);
        }
        return Stage.EMPTY;
    }

    private long rowCount(Expression expression, String clause, long ifNull) {
        if (!(Evaluators.constant(expression, evaluation) instanceof Number count)) {
            return ifNull;
        }
        if (count.longValue() < 0) {
            throw new LakehouseException(ErrorCode.INVALID_ARGUMENT, clause + " must not be negative, but is " + count);
        }
        return count.longValue();
    }
}
