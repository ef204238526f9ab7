package io.lakehouse.planner.syntax;

/** What an UPDATE, a DELETE or a clause of a MERGE does with a row. */
public enum ActionKind {
    INSERT,
    UPDATE,
    DELETE
}
