package io.lakehouse.planner.option;

/** What a transaction may do where the catalog cannot commit several tables in one step. */
public enum MultiTableCommit {
    /** Write one table only. */
    ATOMIC,
    /** Write several, and commit them one after another. */
    SEQUENTIAL
}
