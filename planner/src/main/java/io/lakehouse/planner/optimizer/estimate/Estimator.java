package io.lakehouse.planner.optimizer.estimate;

import static java.util.Objects.requireNonNull;

import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.planner.optimizer.logical.Aggregate;
import io.lakehouse.planner.optimizer.logical.Compute;
import io.lakehouse.planner.optimizer.logical.Filter;
import io.lakehouse.planner.optimizer.logical.Join;
import io.lakehouse.planner.optimizer.logical.JoinKeys;
import io.lakehouse.planner.optimizer.logical.Limit;
import io.lakehouse.planner.optimizer.logical.Recursion;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.planner.optimizer.logical.Rows;
import io.lakehouse.planner.optimizer.logical.Scan;
import io.lakehouse.planner.optimizer.logical.Series;
import io.lakehouse.planner.optimizer.logical.SharedScan;
import io.lakehouse.planner.optimizer.logical.Union;
import io.lakehouse.planner.optimizer.logical.Unnest;
import io.lakehouse.planner.optimizer.logical.With;
import io.lakehouse.planner.optimizer.scalar.Comparison;
import io.lakehouse.planner.optimizer.scalar.Lists;
import io.lakehouse.planner.optimizer.scalar.Traits;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Estimates the sizes of the relations of one plan. It reads a table's statistics only when it is asked about it. */
public final class Estimator {

    private static final double ELEMENTS_PER_COLLECTION = 10;
    private static final double ROUNDS_OF_RECURSION = 10;

    /** The groups for each row when a key's values can be neither counted nor bounded. */
    private static final double UNKNOWN_KEY_SHARE = 0.1;

    /** No semi or anti join is trusted to keep less than this for a reason other than its keys. */
    private static final double LEAST_ANTI_SHARE = 0.1;

    private static final double RESIDUAL_MATCH_SHARE = 0.75;

    private final TableFacts tables;
    private final Map<Integer, Relation> definitions = new HashMap<>();
    private final IdentityHashMap<Relation, Estimate> known = new IdentityHashMap<>();

    public Estimator(Relation plan, TableFacts tables) {
        this.tables = tables;
        noteDefinitions(plan);
    }

    private void noteDefinitions(Relation relation) {
        if (relation instanceof With with) {
            definitions.put(with.id(), with.definition());
        }
        relation.inputs().forEach(this::noteDefinitions);
    }

    public double rows(Relation relation) {
        return estimate(relation).rows();
    }

    /** The share of its left rows that a join finds a match for. */
    public double matchedShare(Join join) {
        Estimate left = estimate(join.left());
        Estimate right = estimate(join.right());
        JoinKeys keys = JoinKeys.of(join);
        double share = 1;
        for (Comparison key : keys.keys()) {
            Spread member = right.spread(key.right());
            double domain = JoinedInputs.sharedDomain(List.of(left.spread(key.left()), member));
            // Rows that draw their keys at random leave some values out, and repeat others.
            double values = member.repeats()
                    ? member.domain() * -Math.expm1(-right.rows() / member.domain())
                    : Math.min(member.domain(), domain) * Math.min(1, right.rows() / member.domain());
            share = Math.min(share, values / domain);
        }
        return keys.residual().isEmpty() ? share : share * RESIDUAL_MATCH_SHARE;
    }

    Estimate estimate(Relation relation) {
        Estimate estimate = known.get(relation);
        if (estimate == null) {
            estimate = relation instanceof Relation.Unary unary ? ofUnary(unary) : ofOther(relation);
            known.put(relation, estimate);
        }
        return estimate;
    }

    private Estimate ofUnary(Relation.Unary relation) {
        if (relation instanceof Filter filter && filter.input() instanceof Scan scan) {
            return Selectivity.filter(tables.estimate(scan, filter.conditions()), filter.conditions());
        }
        Estimate input = estimate(relation.input());
        if (relation instanceof Filter filter) {
            return Selectivity.filter(input, filter.conditions());
        }
        if (relation instanceof Compute compute) {
            Map<Column, Spread> computed = new HashMap<>();
            compute.assignments().forEach(each -> computed.put(each.column(), input.spread(each.value())));
            return input.with(computed);
        }
        if (relation instanceof Aggregate aggregate) {
            return input.withRows(aggregate.sets().stream()
                    .mapToDouble(set -> groups(set, input))
                    .sum());
        }
        if (relation instanceof Limit limit) {
            return input.withRows(
                    Math.min(input.rows(), (double) limit.knownCount().orElse(Long.MAX_VALUE)));
        }
        return relation instanceof Unnest ? input.withRows(input.rows() * ELEMENTS_PER_COLLECTION) : input;
    }

    private static double groups(List<Column> keys, Estimate input) {
        double combinations = 1;
        for (Column key : keys) {
            Spread spread = input.spread(key);
            boolean counted = spread.hasRange() || spread.repeats();
            combinations *= counted ? spread.domain() : Math.max(2, spread.domain() * UNKNOWN_KEY_SHARE);
        }
        return Math.min(combinations, input.rows());
    }

    private Estimate ofOther(Relation relation) {
        if (relation instanceof Scan scan) {
            return tables.estimate(scan, List.of());
        }
        if (relation instanceof Join join) {
            return ofJoin(join);
        }
        if (relation instanceof With with) {
            return estimate(with.body());
        }
        if (relation instanceof SharedScan scan) {
            return renamed(estimate(requireNonNull(definitions.get(scan.id()))), scan.sources(), scan.output());
        }
        if (relation instanceof Union union) {
            return ofUnion(union);
        }
        if (relation instanceof Recursion recursion) {
            return Estimate.ofRows(rows(recursion.anchor().relation()) * ROUNDS_OF_RECURSION);
        }
        if (relation instanceof Rows rows) {
            return Estimate.ofRows(rows.rows().size());
        }
        // A work table is usually small, but should not be what a join builds again in every round.
        return relation instanceof Series series ? ofSeries(series) : Estimate.UNKNOWN;
    }

    private static Estimate ofSeries(Series series) {
        if (!Lists.all(series.expressions(), bound -> Traits.longValue(bound).isPresent())) {
            return Estimate.UNKNOWN;
        }
        double start = (double) Traits.longValue(series.start()).orElseThrow();
        double stop = (double) Traits.longValue(series.stop()).orElseThrow();
        double step = Math.abs((double) Traits.longValue(series.step()).orElseThrow());
        double rows = Math.abs(stop - start) / Math.max(step, 1) + 1;
        Spread spread = new Spread(rows, rows, Math.min(start, stop), Math.max(start, stop), 0);
        return Estimate.ofRows(rows).with(Map.of(series.column(), spread));
    }

    /** The values are taken to be spread as in the largest branch. */
    private Estimate ofUnion(Union union) {
        Union.Branch largest = Collections.max(union.branches(), Comparator.comparingDouble(b -> rows(b.relation())));
        double rows = union.inputs().stream().mapToDouble(this::rows).sum();
        return renamed(estimate(largest.relation()), largest.columns(), union.output())
                .withRows(rows);
    }

    private static Estimate renamed(Estimate source, List<Column> from, List<Column> to) {
        return new Estimate(source.rows(), source.tableRows(), column -> {
            int position = to.indexOf(column);
            return position < 0 ? null : source.spread(from.get(position));
        });
    }

    private Estimate ofJoin(Join join) {
        Estimate left = estimate(join.left());
        Estimate right = estimate(join.right());
        return switch (join.type()) {
            case INNER -> Estimate.beside(left, right, matches(join));
            case LEFT -> Estimate.beside(left, right, Math.max(matches(join), left.rows()));
            case FULL -> Estimate.beside(left, right, Math.max(matches(join), Math.max(left.rows(), right.rows())));
            case SINGLE -> Estimate.beside(left, right, left.rows());
            case SEMI -> left.withRows(left.rows() * matchedShare(join));
            case ANTI -> left.withRows(left.rows() * Math.max(1 - matchedShare(join), LEAST_ANTI_SHARE));
            case MARK -> left;
        };
    }

    private double matches(Join join) {
        JoinGraph graph = new JoinedInputs(join.inputs(), join.conditions()).graph(this);
        return graph.rows(graph.allInputs());
    }
}
