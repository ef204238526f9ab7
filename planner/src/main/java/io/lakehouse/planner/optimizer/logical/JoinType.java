package io.lakehouse.planner.optimizer.logical;

/** What a join yields. A right join is a {@link #LEFT} join with its sides exchanged. */
public enum JoinType {
    INNER,
    LEFT,
    FULL,
    /** A left join in which a second match for a left row is an error: a scalar subquery. */
    SINGLE,
    /** The left rows that have a match. */
    SEMI,
    /** The left rows that have no match. */
    ANTI,
    /** Every left row, and a column that says whether it has a match. */
    MARK;

    public boolean yieldsRightColumns() {
        return this == INNER || this == LEFT || this == FULL || this == SINGLE;
    }

    /** Whether a left row that matches nothing is dropped. */
    public boolean dropsUnmatchedLeft() {
        return this == INNER || this == SEMI;
    }
}
