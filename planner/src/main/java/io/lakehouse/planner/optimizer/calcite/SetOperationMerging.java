package io.lakehouse.planner.optimizer.calcite;

import io.lakehouse.planner.optimizer.scalar.Lists;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.hep.HepMatchOrder;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.rules.UnionMergeRule;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilderFactory;

/**
 * Flattens nested set operations with Calcite's rules, so that a chain of UNIONs is grouped once and not at each link.
 *
 * <p>Calcite's rule for EXCEPT is left out: it turns {@code (a EXCEPT ALL b) EXCEPT c} into {@code a EXCEPT b EXCEPT
 * c}, which loses the rows that {@code a} has more often than {@code b}.
 */
public final class SetOperationMerging {
    private SetOperationMerging() {}

    /** The same operation over the inputs of those nested in it. What lies below them is left as it is. */
    public static SetOp apply(SetOp operation) {
        if (operation.kind == SqlKind.EXCEPT || !Lists.any(operation.getInputs(), input -> nests(input, operation))) {
            return operation;
        }
        HepPlanner planner = new HepPlanner(Rules.PROGRAM);
        planner.setRoot(hideInputs(operation));
        return (SetOp) reveal(planner.findBestExp());
    }

    private static boolean nests(RelNode input, SetOp operation) {
        return input instanceof SetOp inner && inner.kind == operation.kind;
    }

    private static RelNode hideInputs(SetOp operation) {
        return operation.copy(
                operation.getTraitSet(),
                Lists.map(
                        operation.getInputs(),
                        input -> nests(input, operation) ? hideInputs((SetOp) input) : new Boundary(input)));
    }

    private static RelNode reveal(RelNode node) {
        return node instanceof Boundary boundary
                ? boundary.hidden()
                : node.copy(node.getTraitSet(), Lists.map(node.getInputs(), SetOperationMerging::reveal));
    }

    /** Loaded only when a query needs it. */
    private static final class Rules {
        private static final RelBuilderFactory BUILDER = RelBuilder.proto(
                Contexts.of(RelBuilder.Config.DEFAULT.withSimplify(false).withSimplifyValues(false)));

        static final HepProgram PROGRAM = HepProgram.builder()
                .addMatchOrder(HepMatchOrder.TOP_DOWN)
                .addRuleInstance(rule(UnionMergeRule.Config.DEFAULT))
                .addRuleInstance(rule(UnionMergeRule.Config.INTERSECT))
                .build();

        private static RelOptRule rule(UnionMergeRule.Config config) {
            return config.withRelBuilderFactory(BUILDER).toRule();
        }
    }
}
