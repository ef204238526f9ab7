package io.lakehouse.storage.changes;

/** What a format knows about how one version differs from the one before. */
public sealed interface Difference {
    /** No row changed, as in a compaction. */
    Difference NONE = new None();

    /** See {@link #NONE}. */
    record None() implements Difference {}

    /** Files in which the writer recorded the changed rows. They also store {@link ChangeFeed#CHANGE_TYPE}. */
    record Recorded(TablePart files) implements Difference {}

    /**
     * The parts of the two versions whose rows may differ. A file that is in both, with other deletes, gives only the
     * rows that one of them hides and the other does not.
     */
    record Compared(TablePart before, TablePart after, RowMatching matching) implements Difference {}
}
