package io.lakehouse.sqllogic.simulation;

/** A broken promise that is planted under the engine, to show that the checks would notice. */
enum Defect {
    NONE,
    /** Finishing a file does not sync its bytes. */
    FILE_NOT_SYNCED,
    /** Put-if-absent does not sync the new name. */
    COMMIT_NOT_SYNCED,
    /** Put-if-absent writes under the final name, so half a file can be seen. */
    COMMIT_NOT_ATOMIC,
    /** Put-if-absent replaces a file that is there. */
    COMMIT_OVERWRITES,
    /** A commit whose reply was lost is reported as one that did not happen. */
    LOST_REPLY_CALLED_FAILURE,
    /** Deleting a data file does nothing. */
    DELETES_NOTHING,
    /** Deleting a data file also deletes those beside it. */
    DELETES_TOO_MUCH,
    /** Everybody gets a lock. */
    LOCKS_ARE_SHARED,
    /** Commits do not check what they read. */
    READS_NOT_VALIDATED
}
