package io.lakehouse.storage.table;

import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.write.WriteSession;

/** One encoding of tables in a directory. Thread-safe. */
public interface TableFormat {
    /** In lower case, as it follows {@code USING}. */
    String name();

    /** Whether the directory holds a table of this format. Called for every statement, so it should be cheap. */
    boolean recognises(ObjectStore store, String location);

    /** Whether a catalog commits to the table in this directory, so that the directory must not be moved or deleted. */
    default boolean isOwnedByCatalog(ObjectStore store, String location) {
        return false;
    }

    /** Whether the table in this directory says that other tables may use its files, so that none may be deleted. */
    default boolean sharesFiles(ObjectStore store, String location) {
        return false;
    }

    /**
     * Whether a file, given by its path below a directory that is not a table, may come from an unfinished attempt to
     * create one there. A table is never created among other files, since dropping it would delete them.
     */
    default boolean isRemnant(String relativePath) {
        return false;
    }

    /** Called before a rename moves the table's directory to the target. The move may then never happen. */
    default void prepareMove(ObjectStore store, String location, String target) {}

    /** Whether a new table can start with existing files, as {@link TableDefinition#adoption} asks. */
    default boolean adoptsFiles() {
        return false;
    }

    /** Loads the newest version. Writes nothing. */
    Table open(TablePlace place);

    /**
     * Checks the definition and gives a session on an empty table, which exists only once the session commits. That
     * commit fails with {@code ALREADY_EXISTS} if another table got there first.
     */
    WriteSession stageCreate(TablePlace place, TableDefinition definition);
}
