package io.lakehouse.storage.snapshot;

/** A rule on new rows, as SQL text over the table's columns. Storage keeps it; the planner enforces it. */
public sealed interface Constraint {
    /** Every row must make the condition true. */
    record Check(String name, String sql) implements Constraint {}

    /** The column is computed from the others. */
    record Generated(String column, String sql) implements Constraint {}

    /**
     * Storage numbers the inserted rows in which the column is null.
     *
     * @param always whether a value of the user's own is refused
     */
    record Identity(String column, boolean always, long start, long step) implements Constraint {}
}
