package io.lakehouse.planner.physical;

import static java.util.Objects.requireNonNull;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.planner.optimizer.Pass;
import io.lakehouse.planner.optimizer.estimate.Estimator;
import io.lakehouse.planner.optimizer.estimate.TableFacts;
import io.lakehouse.planner.optimizer.logical.Aggregate;
import io.lakehouse.planner.optimizer.logical.Compute;
import io.lakehouse.planner.optimizer.logical.Filter;
import io.lakehouse.planner.optimizer.logical.Identities;
import io.lakehouse.planner.optimizer.logical.Join;
import io.lakehouse.planner.optimizer.logical.Limit;
import io.lakehouse.planner.optimizer.logical.Plan;
import io.lakehouse.planner.optimizer.logical.Recursion;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.planner.optimizer.logical.Rows;
import io.lakehouse.planner.optimizer.logical.Scan;
import io.lakehouse.planner.optimizer.logical.Series;
import io.lakehouse.planner.optimizer.logical.SharedScan;
import io.lakehouse.planner.optimizer.logical.Sort;
import io.lakehouse.planner.optimizer.logical.TopRows;
import io.lakehouse.planner.optimizer.logical.Union;
import io.lakehouse.planner.optimizer.logical.Unnest;
import io.lakehouse.planner.optimizer.logical.Window;
import io.lakehouse.planner.optimizer.logical.With;
import io.lakehouse.planner.optimizer.logical.WorkTable;
import io.lakehouse.planner.optimizer.scalar.ColumnSet;
import io.lakehouse.planner.optimizer.scalar.Lists;
import io.lakehouse.planner.optimizer.scalar.Substitution;
import io.lakehouse.planner.optimizer.scalar.Traits;
import io.lakehouse.storage.type.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Translates each relation, keeping at every step only the columns that are still to be read. */
public final class PhysicalPlanner {
    private final JoinTranslator joins;
    private final boolean predicatesInScans;
    private final RepeatedAggregates repeats = new RepeatedAggregates();
    private final Map<Integer, Translated> definitions = new HashMap<>();

    private PhysicalPlanner(Identities identities, Estimator estimator, boolean predicatesInScans) {
        this.joins = new JoinTranslator(identities, estimator, this::translate);
        this.predicatesInScans = predicatesInScans;
    }

    /** Translates a plan that has no lateral joins. */
    public static PlanNode translate(Plan plan, Identities identities, TableFacts tables, Set<Pass> disabled) {
        Estimator estimator = new Estimator(plan.relation(), tables);
        PhysicalPlanner planner = new PhysicalPlanner(identities, estimator, !disabled.contains(Pass.SCAN_PREDICATES));
        PlanNode node = planner.exactly(plan.relation(), plan.result());
        boolean again = !disabled.contains(Pass.AGGREGATE_SHARING) && planner.repeats.findRepeats(identities);
        return again ? planner.exactly(plan.relation(), plan.result()) : node;
    }

    private PlanNode exactly(Relation relation, List<Column> columns) {
        return translate(relation, ColumnSet.of(columns)).select(columns).node();
    }

    /** The result has at least those of the relation's columns that are wanted. */
    private Translated translate(Relation relation, ColumnSet wanted) {
        if (relation instanceof Filter filter && filter.input() instanceof Scan scan && predicatesInScans) {
            return filteredScan(scan, filter.conditions(), wanted);
        }
        if (relation instanceof Relation.Unary unary) {
            return unary(unary, wanted);
        }
        if (relation instanceof Join join) {
            return joins.translate(join, wanted);
        }
        if (relation instanceof With with) {
            List<Column> columns = Lists.filter(with.definition().output(), with.columnsRead()::contains);
            PlanNode shared = new PlanNode.Shared(with.id(), exactly(with.definition(), columns));
            definitions.put(with.id(), new Translated(shared, columns));
            return translate(with.body(), wanted);
        }
        if (relation instanceof Scan scan) {
            return scan(scan, List.of(), wanted);
        }
        return new Translated(source(relation), relation.output());
    }

    private PlanNode source(Relation relation) {
        List<DataType> types = Lists.map(relation.output(), Column::type);
        if (relation instanceof Rows rows) {
            return new PlanNode.Values(types, rows.rows());
        }
        if (relation instanceof Series series) {
            return new PlanNode.Series(series.start(), series.stop(), series.step());
        }
        if (relation instanceof Union union) {
            return new PlanNode.Union(Lists.map(union.branches(), this::branch));
        }
        if (relation instanceof Recursion recursion) {
            return new PlanNode.RecursiveUnion(
                    recursion.id(), branch(recursion.anchor()), branch(recursion.step()), recursion.distinct());
        }
        if (relation instanceof WorkTable table) {
            return new PlanNode.WorkTable(table.id(), types);
        }
        SharedScan scan = (SharedScan) relation;
        return requireNonNull(definitions.get(scan.id())).select(scan.sources()).node();
    }

    private PlanNode branch(Union.Branch branch) {
        return exactly(branch.relation(), branch.columns());
    }

    /** A volatile predicate stays out of the scan, which may test a predicate once for many rows. */
    private static Translated filteredScan(Scan scan, List<Expression> conditions, ColumnSet wanted) {
        List<Expression> above = Lists.filter(conditions, Traits::isVolatile);
        Translated scanned = scan(scan, Lists.filter(conditions, each -> !Traits.isVolatile(each)), wanted.with(above));
        return above.isEmpty() ? scanned : filter(scanned, above);
    }

    private static Translated scan(Scan scan, List<Expression> conditions, ColumnSet wanted) {
        List<Column> columns = Lists.filter(scan.output(), wanted::contains);
        Expression predicate = Substitution.toPositions(scan.output()).apply(Expressions.and(conditions));
        List<Integer> outputs = Translated.positions(scan.output(), columns);
        return new Translated(new PlanNode.Scan(scan.slot(), scan.fields(), predicate, outputs), columns);
    }

    private static Translated filter(Translated input, List<Expression> conditions) {
        return input.withNode(new PlanNode.Filter(input.node(), input.bind(Expressions.and(conditions))));
    }

    private Translated unary(Relation.Unary relation, ColumnSet wanted) {
        ColumnSet read = (relation instanceof Aggregate ? ColumnSet.EMPTY : wanted).with(relation.expressions());
        Translated input = translate(relation.input(), read);
        if (relation instanceof Filter filter) {
            return filter(input, filter.conditions());
        }
        if (relation instanceof Compute compute) {
            return input.compute(
                    Lists.filter(input.columns(), wanted::contains),
                    Lists.filter(compute.assignments(), each -> wanted.contains(each.column())));
        }
        if (relation instanceof Aggregate aggregate) {
            return GroupingTranslator.aggregate(aggregate, input, repeats);
        }
        if (relation instanceof Limit limit) {
            return input.withNode(new PlanNode.Limit(input.node(), limit.offset(), limit.count()));
        }
        return relation instanceof Unnest unnest
                ? unnest(unnest, input, wanted)
                : holding(relation, input.keeping(read));
    }

    /** A node that holds its input's rows in memory. */
    private static Translated holding(Relation.Unary relation, Translated input) {
        if (relation instanceof Sort sort) {
            return input.withNode(new PlanNode.Sort(input.node(), input.sortKeys(sort.keys())));
        }
        if (relation instanceof TopRows top) {
            return input.withNode(
                    new PlanNode.TopN(input.node(), input.sortKeys(top.keys()), top.offset(), top.count()));
        }
        return GroupingTranslator.window((Window) relation, input);
    }

    private static Translated unnest(Unnest unnest, Translated input, ColumnSet wanted) {
        List<Column> kept = Lists.filter(input.columns(), wanted::contains);
        PlanNode node = new PlanNode.Unnest(
                input.node(),
                input.positionsOf(kept),
                input.positionsOf(unnest.collections()),
                unnest.ordinality() != null,
                unnest.outer());
        return new Translated(node, Lists.concat(kept, unnest.added()));
    }
}
