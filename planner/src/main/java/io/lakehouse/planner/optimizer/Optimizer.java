package io.lakehouse.planner.optimizer;

import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.planner.optimizer.estimate.Estimator;
import io.lakehouse.planner.optimizer.estimate.TableFacts;
import io.lakehouse.planner.optimizer.join.BuildSides;
import io.lakehouse.planner.optimizer.join.JoinOrdering;
import io.lakehouse.planner.optimizer.logical.Identities;
import io.lakehouse.planner.optimizer.logical.Join;
import io.lakehouse.planner.optimizer.logical.Plan;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.planner.optimizer.rule.ColumnPruning;
import io.lakehouse.planner.optimizer.rule.ConstantFolding;
import io.lakehouse.planner.optimizer.rule.EmptyRelations;
import io.lakehouse.planner.optimizer.rule.JoinSimplification;
import io.lakehouse.planner.optimizer.rule.MemberPruning;
import io.lakehouse.planner.optimizer.rule.OrFactoring;
import io.lakehouse.planner.optimizer.rule.PredicateInference;
import io.lakehouse.planner.optimizer.rule.PredicatePushdown;
import io.lakehouse.planner.optimizer.rule.TopN;
import io.lakehouse.planner.optimizer.subquery.DomainDecorrelation;
import io.lakehouse.planner.optimizer.subquery.SubqueryFlattening;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Rewrites the plan of one query by a fixed list of passes. */
public final class Optimizer {
    private final Set<Pass> disabled;
    private final Identities identities;
    private final TableFacts tables;
    private final List<Column> result;
    private Relation relation;

    private Optimizer(Plan plan, Identities identities, TableFacts tables, Set<Pass> disabled) {
        this.disabled = disabled;
        this.identities = identities;
        this.tables = tables;
        this.result = plan.result();
        this.relation = plan.relation();
    }

    /** The result has no lateral joins, whatever is disabled. */
    public static Plan optimize(Plan plan, Identities identities, TableFacts tables, Set<Pass> disabled) {
        return new Optimizer(plan, identities, tables, disabled).runPasses();
    }

    private Plan runPasses() {
        run(Pass.CONSTANT_FOLDING, ConstantFolding::apply);
        run(Pass.OR_FACTORING, OrFactoring::apply);

        run(Pass.SUBQUERY_FLATTENING, plan -> SubqueryFlattening.apply(plan, identities));
        relation = DomainDecorrelation.apply(relation, identities);
        run(Pass.JOIN_SIMPLIFICATION, JoinSimplification::apply);

        run(Pass.PREDICATE_PUSHDOWN, PredicatePushdown::apply);
        if (relation.anyNode(Join.class::isInstance)) {
            run(Pass.PREDICATE_INFERENCE, PredicateInference::apply);
            run(Pass.PREDICATE_PUSHDOWN, PredicatePushdown::apply);
        }
        run(Pass.EMPTY_RELATIONS, EmptyRelations::apply);

        run(Pass.COLUMN_PRUNING, plan -> ColumnPruning.apply(plan, result));
        run(Pass.MEMBER_PRUNING, plan -> MemberPruning.apply(plan, result));

        run(Pass.JOIN_ORDER, plan -> JoinOrdering.apply(plan, new Estimator(plan, tables)));
        run(Pass.BUILD_SIDE, plan -> BuildSides.apply(plan, result, new Estimator(plan, tables)));
        run(Pass.TOP_N, TopN::apply);
        return new Plan(relation, result);
    }

    private void run(Pass pass, UnaryOperator<Relation> rewrite) {
        if (!disabled.contains(pass)) {
            relation = rewrite.apply(relation);
        }
    }
}
