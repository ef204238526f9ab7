package io.lakehouse.storage.table;

import io.lakehouse.storage.io.ObjectStore;

/** The encoding of views in a directory. No {@link TableFormat} may recognise such a directory. Thread-safe. */
public interface ViewFormat {
    boolean recognises(ObjectStore store, String location);

    View read(TablePlace place);

    /** Fails with {@code ALREADY_EXISTS} if another view got there first. */
    void create(TablePlace place, View view);

    /** Commits a new version of an existing view. */
    void replace(TablePlace place, View view);
}
