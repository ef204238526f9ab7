package io.lakehouse.execution.plan;

/** An equality between a column of a join's left input and one of the same type in its right input. */
public record JoinKey(int left, int right, Nulls nulls) {
    /** What a null key matches. */
    public enum Nulls {
        /** Nothing, as with {@code =}. */
        NEVER_MATCH,
        /** Another null, as with IS NOT DISTINCT FROM. */
        MATCH,
        /** Anything, but as unknown, as with IN. Only ANTI and MARK joins tell this from {@link #NEVER_MATCH}. */
        UNKNOWN
    }

    public static JoinKey equal(int left, int right) {
        return new JoinKey(left, right, Nulls.NEVER_MATCH);
    }
}
