package io.lakehouse.storage.commit;

/** One try at a commit, built on one version of the table, with every file that it needs already durable. */
public interface Attempt {
    /**
     * The atomic step. Returns false if another commit took the place. Fails with {@code COMMIT_UNKNOWN} if the step
     * may have happened; any other failure means that it did not.
     */
    boolean publish();

    /** After an unknown outcome, looks for this attempt's own mark. Called several times; may fail. */
    Outcome resolve();

    /** Work after the commit point, such as a hint or a checkpoint. A failure here is ignored. */
    default void afterCommit() {}

    /** Deletes the files that only this attempt wrote, once it has certainly not happened. A failure is ignored. */
    default void discard() {}

    /** One attempt for this table and another of the same catalog, which must be able to commit them together. */
    default Attempt and(Attempt other) {
        throw new UnsupportedOperationException("This commit cannot be joined with another");
    }

    /** An attempt for a change that turned out to change nothing. It always wins. */
    static Attempt nothing() {
        return new Attempt() {
            @Override
            public boolean publish() {
                return true;
            }

            @Override
            public Outcome resolve() {
                return Outcome.COMMITTED;
            }
        };
    }

    /** What became of an attempt. */
    enum Outcome {
        COMMITTED,
        /** It did not happen and no longer can, because another commit holds its place. */
        LOST,
        UNKNOWN
    }
}
