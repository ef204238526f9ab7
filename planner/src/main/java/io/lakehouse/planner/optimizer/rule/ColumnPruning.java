package io.lakehouse.planner.optimizer.rule;

import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.planner.optimizer.logical.Aggregate;
import io.lakehouse.planner.optimizer.logical.Assignment;
import io.lakehouse.planner.optimizer.logical.Cardinality;
import io.lakehouse.planner.optimizer.logical.Compute;
import io.lakehouse.planner.optimizer.logical.Join;
import io.lakehouse.planner.optimizer.logical.JoinType;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.planner.optimizer.logical.Rows;
import io.lakehouse.planner.optimizer.logical.Scan;
import io.lakehouse.planner.optimizer.logical.SharedScan;
import io.lakehouse.planner.optimizer.logical.Union;
import io.lakehouse.planner.optimizer.logical.Window;
import io.lakehouse.planner.optimizer.logical.With;
import io.lakehouse.planner.optimizer.scalar.ColumnSet;
import io.lakehouse.planner.optimizer.scalar.Lists;
import java.util.ArrayList;
import java.util.List;

/** Stops reading and computing the columns that nothing uses, and drops a join that only adds such columns. */
public final class ColumnPruning {

    private ColumnPruning() {}

    public static Relation apply(Relation relation, List<Column> result) {
        return prune(relation, ColumnSet.of(result));
    }

    /** {@code used} may also hold columns of other relations. */
    private static Relation prune(Relation relation, ColumnSet used) {
        if (relation instanceof With with) {
            With reading = new With(with.id(), with.definition(), prune(with.body(), used));
            return new With(with.id(), prune(with.definition(), reading.columnsRead()), reading.body());
        }
        if (relation instanceof Join join && addsOnlyUnusedColumns(join, used)) {
            return prune(join.left(), used);
        }
        if (relation instanceof Compute compute) {
            List<Assignment> kept = Lists.filter(compute.assignments(), each -> used.contains(each.column()));
            return Compute.of(prune(compute.input(), used.with(Lists.map(kept, Assignment::value))), kept);
        }
        if (relation instanceof Window window && !Lists.any(window.values(), each -> used.contains(each.result()))) {
            return prune(window.input(), used);
        }
        Relation narrowed = narrow(relation, used);
        ColumnSet usedBelow = used.with(narrowed.expressions());
        Relation pruned = narrowed.mapInputs(input -> prune(input, usedBelow));
        return pruned instanceof Aggregate aggregate && aggregate.output().isEmpty() && aggregate.isGlobal()
                ? Rows.UNIT
                : pruned;
    }

    private static boolean addsOnlyUnusedColumns(Join join, ColumnSet used) {
        Column mark = join.mark();
        if (mark != null) {
            return !used.contains(mark);
        }
        return join.type() == JoinType.LEFT
                && !used.intersects(join.right().columns())
                && Cardinality.matchesAtMostOnce(join);
    }

    private static Relation narrow(Relation relation, ColumnSet used) {

        if (relation instanceof Aggregate aggregate) {
            return aggregate.withResults(
                    Lists.filter(aggregate.calls(), call -> used.contains(call.result())),
                    Lists.filter(aggregate.groupings(), grouping -> used.contains(grouping.result())));
        }
        if (relation instanceof Window window) {
            return window.withValues(Lists.filter(window.values(), each -> used.contains(each.result())));
        }
        if (relation instanceof Scan scan) {
            Selection kept = new Selection(scan.output(), used);
            return scan.withColumns(kept.of(scan.output()), kept.of(scan.fields()));
        }
        if (relation instanceof Rows rows) {
            Selection kept = new Selection(rows.output(), used);
            return new Rows(kept.of(rows.output()), Lists.map(rows.rows(), kept::of));
        }
        if (relation instanceof Union union) {
            Selection kept = new Selection(union.output(), used);
            return new Union(
                    kept.of(union.output()),
                    Lists.map(
                            union.branches(),
                            branch -> new Union.Branch(branch.relation(), kept.of(branch.columns()))));
        }
        if (relation instanceof SharedScan scan) {
            Selection kept = new Selection(scan.output(), used);

            return new SharedScan(scan.id(), kept.of(scan.output()), kept.of(scan.sources()));
        }
        return relation;
    }

    /** Picks from lists that run parallel to some columns the entries of the used ones. */
    private record Selection(List<Column> columns, ColumnSet used) {
        <T> List<T> of(List<T> parallel) {
            List<T> kept = new ArrayList<>();
            for (int i = 0; i < columns.size(); i++) {
                if (used.contains(columns.get(i))) {
                    kept.add(parallel.get(i));
                }
            }
            return kept;
        }
    }
}
