package io.lakehouse.storage.catalog;

import io.lakehouse.storage.catalog.Catalog.Entry;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.TableDefinition;
import io.lakehouse.storage.table.View;
import io.lakehouse.storage.write.WriteSession;
import java.util.List;
import java.util.Optional;

/**
 * A service that records which tables exist and what their current version is. It takes names exactly as they are
 * stored; {@link MetastoreCatalog} adds the rules that all such services share. A change whose outcome is not known
 * fails with {@code COMMIT_UNKNOWN}. Thread-safe.
 */
public interface Metastore extends AutoCloseable {
    /** The levels of a nested namespace are joined by dots. */
    List<String> schemas();

    /** The stored spelling, if the service knows the schema by this name. */
    Optional<String> findSchema(String schema);

    void createSchema(String schema);

    void dropSchema(String schema);

    /** Nothing if the schema is missing. */
    List<Entry> list(String schema);

    Optional<Entry> find(TableName name);

    /** As {@link #find}, with the table if loading it now saves a request. */
    default Optional<Catalog.Found> lookUp(TableName name) {
        return find(name).map(Catalog.Found::new);
    }

    /** Text that changes whenever the entry does, and that no other table has; empty if there is no such entry. */
    Optional<String> version(Entry entry);

    Optional<Table> loadTable(TableName name);

    /** With no location, the table gets a directory that no other has. */
    WriteSession stageCreate(TableName name, TableDefinition definition, Optional<String> location);

    /** Records a table that exists already, given its directory or one of its metadata files. */
    void register(TableName name, Optional<String> format, String location);

    void rename(Entry from, TableName to);

    /** Deletes no file. */
    void drop(Entry entry);

    /** Checks that the table's files may be deleted, and gives the steps that do so. */
    Purge planPurge(TableName name);

    Optional<View> loadView(TableName name);

    void createView(TableName name, View view);

    void replaceView(TableName name, View view);

    /** Whether changes to several tables can be committed in one step. */
    boolean commitsTogether();

    boolean nestsSchemas();

    @Override
    void close();

    /** The second step may run only once the first is known to have happened. */
    record Purge(Runnable drop, Runnable deleteFiles) {}
}
