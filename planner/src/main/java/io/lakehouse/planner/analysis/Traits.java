package io.lakehouse.planner.analysis;

import java.util.function.Predicate;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLocalRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;

/** Questions about what a bound expression holds. None looks into the query of a subquery. */
final class Traits {
    private Traits() {}

    static boolean hasSubquery(RexNode expression) {
        return holds(expression, RexSubQuery.class::isInstance);
    }

    static boolean hasWindow(RexNode expression) {
        return holds(expression, RexOver.class::isInstance);
    }

    static boolean hasAggregate(RexNode expression) {
        return holds(expression, RexLocalRef.class::isInstance);
    }

    static boolean readsInput(RexNode expression) {
        return holds(expression, RexInputRef.class::isInstance);
    }

    static boolean readsOuterQuery(RexNode expression) {
        return holds(expression, RexFieldAccess.class::isInstance);
    }

    /** Whether it has one value for the whole statement, which can be computed with no relation. */
    static boolean standsAlone(RexNode expression) {
        return !holds(
                expression,
                node -> node instanceof RexSubQuery || node instanceof RexFieldAccess || node instanceof RexInputRef);
    }

    static boolean isVolatile(RexNode expression) {
        return holds(
                expression,
                node -> node instanceof RexCall call && !call.getOperator().isDeterministic());
    }

    /** Counts a shared part each time that it is used, and stops at the limit. */
    static boolean hasMoreNodesThan(RexNode expression, int limit) {
        int[] count = {0};
        return holds(expression, node -> ++count[0] > limit);
    }

    private static boolean holds(RexNode expression, Predicate<RexNode> test) {
        if (test.test(expression)) {
            return true;
        }
        if (expression instanceof RexCall call) {
            for (RexNode operand : call.getOperands()) {
                if (holds(operand, test)) {
                    return true;
                }
            }
        }
        return false;
    }
}
