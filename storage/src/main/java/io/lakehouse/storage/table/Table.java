package io.lakehouse.storage.table;

import io.lakehouse.storage.changes.ChangeRange;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.write.Isolation;
import io.lakehouse.storage.write.WriteSession;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** A table's metadata as it was when it was loaded. Immutable and thread-safe: load it again to see later commits. */
public interface Table {
    /** The name of the branch that tables have by default. */
    String MAIN_BRANCH = "main";

    TablePlace place();

    /** The {@linkplain TableFormat#name name} of its format. */
    String format();

    Map<String, String> properties();

    /**
     * The properties with which CREATE TABLE makes a table like this one. Left out are those that the format keeps for
     * itself, and those that repeat the comment or a snapshot's constraints.
     */
    Map<String, String> declaredProperties();

    Optional<String> comment();

    /** The current version of the main branch, with the current schema. */
    Snapshot snapshot();

    /** Fails with {@code VERSION_NOT_FOUND}. A branch has the current schema; any other version has its own. */
    Snapshot snapshot(Version version);

    /**
     * The versions from one to another, both included, or else to the current one. As a start, a time means the first
     * version that was committed then or later. Fails with {@code VERSION_NOT_FOUND} if the start has expired.
     */
    ChangeRange changes(Version from, Optional<Version> to);

    /** The lower-case names that may follow {@code $}: always history, files, partitions and properties. */
    List<String> metadataTableNames();

    /** One of {@link #metadataTableNames}, for a version or else for the current one. */
    Snapshot metadataTable(String name, Optional<Version> version);

    /** Fails with {@code VERSION_NOT_FOUND} if there is no such branch. */
    WriteSession openSession(String branch, Isolation isolation);

    /**
     * A session on an empty table of this definition, whose commit replaces this table and keeps its history.
     *
     * @param isolation {@code SERIALIZABLE} if the new rows derive from this version's; the commit then conflicts with
     *     any change of the main branch since
     */
    WriteSession stageReplace(TableDefinition definition, Isolation isolation);

    /** Applies the changes, in order, to the newest version, in one commit. */
    void alter(List<TableChange> changes);

    /**
     * Works out, from the newest version, what expiring the versions before the cutoff would leave. Writes nothing.
     * Fails if the table is read-only or forbids deleting its files.
     */
    Expiry planExpiry(Instant cutoff);

    /**
     * Gives the location of each file that the metadata names for any version, perhaps more than once. A format that
     * cannot name a file outside the table's directory need give none.
     */
    default void forEachNamedFile(Consumer<String> action) {}

    /** Whether a catalog, and not the directory, says which version is current. Several such tables can share one. */
    default boolean isKeptByCatalog() {
        return false;
    }
}
