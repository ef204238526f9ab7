package io.lakehouse.planner.optimizer.subquery;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.planner.optimizer.logical.Assignment;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.planner.optimizer.scalar.Substitution;
import java.util.List;

/**
 * A correlated relation taken apart: an uncorrelated relation, and what must be applied to its rows afterwards. The
 * predicates and the deferred values read the outer columns and the relation's, but not each other.
 */
record Lifted(Relation relation, List<Expression> predicates, List<Assignment> deferred) {
    static Lifted of(Relation relation) {
        return new Lifted(relation, List.of(), List.of());
    }

    Lifted withRelation(Relation newRelation) {
        return new Lifted(newRelation, predicates, deferred);
    }

    /** Rewrites an expression so that it reads no deferred column. */
    Substitution inlining() {
        return Assignment.inlining(deferred);
    }
}
