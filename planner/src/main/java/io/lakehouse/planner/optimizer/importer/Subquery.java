package io.lakehouse.planner.optimizer.importer;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.planner.optimizer.logical.Cardinality;
import io.lakehouse.planner.optimizer.logical.Join;
import io.lakehouse.planner.optimizer.logical.JoinType;
import io.lakehouse.planner.optimizer.logical.Plan;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.planner.optimizer.logical.Rows;
import io.lakehouse.planner.optimizer.scalar.ColumnSet;
import io.lakehouse.planner.optimizer.scalar.Traits;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A subquery as a join that has yet to be given its left side: the rows whose expression holds the subquery. */
record Subquery(Join join, @Nullable Column scalar) {
    static Subquery of(JoinType type, Relation right, List<Expression> conditions) {
        return new Subquery(Join.of(type, Rows.UNIT, right, conditions), null);
    }

    static Subquery marking(Column mark, Relation right, List<Expression> conditions, List<Join.Membership> pairs) {
        return new Subquery(new Join(JoinType.MARK, Rows.UNIT, right, conditions, mark, pairs, false), null);
    }

    static Subquery scalar(Plan query) {
        return new Subquery(
                Join.of(JoinType.SINGLE, Rows.UNIT, query.relation(), List.of()),
                query.result().get(0));
    }

    /** A scalar subquery in a branch that is not taken must not fail for having two rows: it gets none. */
    Subquery guardedWithin(Expression whole) {
        if (scalar == null || Cardinality.atMostOneRow(join.right())) {
            return this;
        }
        Expression reached = Reachability.of(scalar, whole);
        return Traits.isVolatile(reached)
                ? this
                : new Subquery(join.withConditions(Expressions.conjuncts(reached)), scalar);
    }

    Relation attachTo(Relation left) {
        return join.withSides(left, join.right());
    }

    /** For a subquery in the condition of an outer join: attaches it to the side that it reads. */
    Join attachWithin(Join outer) {
        ColumnSet read = join.correlatedColumns();
        if (!read.intersects(outer.right().columns())) {
            return outer.withSides(attachTo(outer.left()), outer.right());
        }
        if (outer.type() == JoinType.FULL && read.intersects(outer.left().columns())) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED, "A subquery in the condition of a FULL JOIN can read only one of its sides");
        }
        return outer.withSides(outer.left(), attachTo(outer.right()));
    }
}
