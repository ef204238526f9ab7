package io.lakehouse.storage.write;

/** The statement behind a write. It chooses how rows are deleted, and how the history describes the commit. */
public enum WriteKind {
    INSERT,
    OVERWRITE,
    DELETE,
    UPDATE,
    MERGE,
    /** Rearranges files and changes no row. */
    OPTIMIZE
}
