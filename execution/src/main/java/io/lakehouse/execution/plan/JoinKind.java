package io.lakehouse.execution.plan;

/** What a join makes of the rows that match and of those that do not. */
public enum JoinKind {
    INNER,
    LEFT,
    RIGHT,
    FULL,
    /** Left rows that have a match. Only left columns exist. */
    SEMI,
    /** Left rows that have no match. With a null-aware key this is NOT IN: an unknown match drops the row too. */
    ANTI,
    /** Right rows that have a match. Only right columns exist. */
    RIGHT_SEMI,
    /** Right rows that have no match. Only right columns exist. */
    RIGHT_ANTI,
    /**
     * Every left row, with a BOOLEAN mark: TRUE if it has a match, else null if it has an unknown match through a
     * null-aware key, else FALSE. Right columns do not exist.
     */
    MARK,
    /** As {@link #LEFT}, but a second match is an error: a scalar subquery. */
    SINGLE;

    /** Whether a left row without a match can reach the output. */
    public boolean keepsUnmatchedLeft() {
        return this == LEFT || this == FULL || this == ANTI || this == MARK || this == SINGLE;
    }

    /** Whether a right row without a match reaches the output. */
    public boolean keepsUnmatchedRight() {
        return this == RIGHT || this == FULL || this == RIGHT_ANTI;
    }

    /** Whether all that matters is whether each left row has a match. */
    public boolean testsLeftRows() {
        return this == SEMI || this == ANTI || this == MARK;
    }

    /** Whether all that matters is whether each right row has a match. */
    public boolean testsRightRows() {
        return this == RIGHT_SEMI || this == RIGHT_ANTI;
    }
}
