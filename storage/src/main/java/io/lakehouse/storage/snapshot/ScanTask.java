package io.lakehouse.storage.snapshot;

/** One part of a snapshot. Immutable and thread-safe. */
public sealed interface ScanTask permits FileTask, StreamTask {
    /** Unique within the table, and the same in every snapshot: a file's location as the metadata spells it. */
    String location();
}
