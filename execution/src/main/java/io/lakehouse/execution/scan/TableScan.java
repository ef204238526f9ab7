package io.lakehouse.execution.scan;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.execution.pipeline.KeyFilter;
import io.lakehouse.execution.pipeline.SingleStage;
import io.lakehouse.execution.pipeline.Stage;
import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.execution.relational.NarrowedPredicate;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.scan.Scan;
import io.lakehouse.storage.scan.ScanRequest;
import io.lakehouse.storage.scan.Split;
import io.lakehouse.storage.snapshot.RowFilter;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.work.Checkpoints;
import io.lakehouse.storage.work.WorkContext;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Reads a snapshot, a split to a morsel. Files are planned only at the start, when the joins above have their keys. */
public final class TableScan extends SingleStage {
    private final PlanNode.Scan node;
    private final Snapshot snapshot;
    private final EvaluationContext evaluation;
    private final ScanMetrics metrics;
    private final UnaryOperator<Stage> progress;
    private final WorkContext work;
    private final List<JoinFilter> joinFilters = new ArrayList<>();
    private Supplier<Filter> bound = () -> Filter.TRUE;

    public TableScan(
            PlanNode.Scan node,
            Snapshot snapshot,
            EvaluationContext evaluation,
            ScanMetrics metrics,
            UnaryOperator<Stage> progress,
            WorkContext work) {
        this.node = node;
        this.snapshot = snapshot;
        this.evaluation = evaluation;
        this.metrics = metrics;
        this.progress = progress;
        this.work = work;
    }

    @Override
    public void offerFilter(int column, KeyFilter filter) {
        joinFilters.add(new JoinFilter(outputField(column), filter));
    }

    @Override
    public void offerBound(int column, Function<Field, Filter> newBound) {
        bound = () -> newBound.apply(outputField(column));
    }

    private Field outputField(int column) {
        return node.fields().get(node.outputs().get(column));
    }

    @Override
    protected Stage start() {
        FilterTranslator.Translation predicate =
                FilterTranslator.translate(node.predicate(), node.fields(), evaluation);
        List<RowFilter> rowFilters = new ArrayList<>();
        Expressions.conjuncts(predicate.remainder()).forEach(conjunct -> rowFilters.add(rowFilter(conjunct)));
        rowFilters.addAll(joinFilters);
        Filter hint = Filter.and(joinFilters.stream()
                .map(join -> join.keys().toFilter(join.column()))
                .toList());

        List<Field> columns = node.outputs().stream().map(node.fields()::get).toList();
        ScanRequest request = new ScanRequest(snapshot, columns, predicate.filter(), rowFilters, work);

        List<Split> splits = Checkpoints.during(work::checkCancelled, () -> Scan.plan(request, hint, metrics));
        return progress.apply(
                Stage.of(splits.size(), morsel -> splits.get((int) morsel).open(bound.get())));
    }

    private RowFilter rowFilter(Expression condition) {
        NarrowedPredicate narrowed = NarrowedPredicate.of(condition, evaluation);
        boolean keepsItsPlace = Expressions.canFail(condition);
        return new PredicateFilter(
                narrowed.columns().stream().map(node.fields()::get).toList(),
                narrowed,
                keepsItsPlace ? RowFilter.Kind.FALLIBLE : RowFilter.Kind.SAFE);
    }

    @Override
    public void close() {
        joinFilters.clear();
    }

    private record PredicateFilter(List<Field> columns, NarrowedPredicate predicate, RowFilter.Kind kind)
            implements RowFilter {
        @Override
        public RowFilter.Selector newSelector() {
            return predicate.newSelector()::select;
        }
    }

    private record JoinFilter(Field column, KeyFilter keys) implements RowFilter {
        @Override
        public List<Field> columns() {
            return List.of(column);
        }

        @Override
        public RowFilter.Selector newSelector() {
            return (batch, rows, count, selected) -> keys.select(batch.column(0), rows, count, selected);
        }

        @Override
        public RowFilter.Kind kind() {
            return RowFilter.Kind.OPTIONAL;
        }
    }
}
