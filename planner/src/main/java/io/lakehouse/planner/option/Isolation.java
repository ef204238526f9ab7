package io.lakehouse.planner.option;

/** Which concurrent commits to a table make a write to it fail. */
public enum Isolation {
    /** Those that change rows which the writer read, or add rows which it would have read. */
    SERIALIZABLE,
    /** Only those that change rows which the writer changes too. */
    SNAPSHOT
}
