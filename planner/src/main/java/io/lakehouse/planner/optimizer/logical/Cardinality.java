package io.lakehouse.planner.optimizer.logical;

import io.lakehouse.planner.optimizer.scalar.ColumnSet;
import io.lakehouse.planner.optimizer.scalar.Lists;

/** What a relation's shape proves about the number of its rows. Unlike an estimate, these answers may be relied on. */
public final class Cardinality {
    private Cardinality() {}

    public static boolean exactlyOneRow(Relation relation) {
        if (relation instanceof Compute || relation instanceof Window || relation instanceof Sort) {
            return exactlyOneRow(relation.inputs().get(0));
        }
        if (relation instanceof With with) {
            return exactlyOneRow(with.body());
        }
        return (relation instanceof Aggregate aggregate && aggregate.isGlobal())
                || (relation instanceof Rows rows && rows.rows().size() == 1);
    }

    public static boolean atMostOneRow(Relation relation) {
        return isUnique(relation, ColumnSet.EMPTY);
    }

    /** Whether no two rows agree on all of the columns. Two nulls agree. */
    public static boolean isUnique(Relation relation, ColumnSet columns) {
        if (relation instanceof Aggregate aggregate) {
            return aggregate.hasOneSet() && Lists.all(aggregate.keys(), columns::contains);
        }
        if (relation instanceof Rows rows) {
            return rows.rows().size() <= 1;
        }
        if (relation instanceof Limit limit && limit.knownCount().orElse(Long.MAX_VALUE) <= 1) {
            return true;
        }
        if (relation instanceof With with) {
            return isUnique(with.body(), columns);
        }
        if (relation instanceof Join join) {
            return join.type() != JoinType.FULL && isUnique(join.left(), columns) && repeatsNoLeftRow(join);
        }
        return relation instanceof Relation.Unary unary
                && !(relation instanceof Unnest)
                && isUnique(unary.input(), columns);
    }

    /** Whether each left row appears at most once in the result. */
    public static boolean repeatsNoLeftRow(Join join) {
        return !join.type().yieldsRightColumns() || join.type() == JoinType.SINGLE || matchesAtMostOnce(join);
    }

    /** Whether no left row can match two right rows. */
    public static boolean matchesAtMostOnce(Join join) {
        return isUnique(join.right(), ColumnSet.of(JoinKeys.of(join).rightColumns()));
    }
}
