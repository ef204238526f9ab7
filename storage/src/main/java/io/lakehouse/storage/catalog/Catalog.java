package io.lakehouse.storage.catalog;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.TableDefinition;
import io.lakehouse.storage.table.TablePlace;
import io.lakehouse.storage.table.View;
import io.lakehouse.storage.type.Names;
import io.lakehouse.storage.write.WriteSession;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/**
 * Schemas of tables and views. Thread-safe. Names are given as the user typed them, and match as {@link Names#indexOf}
 * says. Every call sees the newest state, and no call that only reads writes anything.
 *
 * <p>Tables and views share their names. Creating a name that is taken, in any case, fails with
 * {@code ALREADY_EXISTS}; changing what is missing fails with {@code SCHEMA_NOT_FOUND} or {@code TABLE_NOT_FOUND}.
 */
public interface Catalog extends AutoCloseable {
    /** Always exists. */
    String DEFAULT_SCHEMA = "main";

    /** Sorted. */
    List<String> schemas();

    /** The stored spelling of a schema's name. */
    Optional<String> findSchema(String schema);

    void createSchema(String schema);

    /** Fails unless the schema is empty. */
    void dropSchema(String schema);

    /** The tables and views of a schema, sorted by name, without loading any. */
    List<Entry> list(String schema);

    /** Empty if the schema is missing too. */
    Optional<Entry> find(TableName name);

    /** As {@link #find}, for a caller that will read the table. A catalog loads it too if that saves requests. */
    default Optional<Found> lookUp(TableName name) {
        return find(name).map(Found::new);
    }

    /** Threads on which to make several calls at once, if calls are slow. A task may start late or never. */
    default Optional<Executor> background() {
        return Optional.empty();
    }

    /** Empty if the name is missing or a view's. */
    Optional<Table> loadTable(TableName name);

    /** A session whose commit creates the table, with whatever was written in it. */
    WriteSession stageCreate(TableName name, TableDefinition definition);

    /** As {@link #stageCreate}, but an existing table is replaced and keeps its history. */
    WriteSession stageCreateOrReplace(TableName name, TableDefinition definition);

    /** As {@link #stageCreate}, in a directory of the user's choice, which must be empty. */
    default WriteSession stageCreateAt(TableName name, TableDefinition definition, String location) {
        throw locationIsFixed();
    }

    /** Gives a name to a table that exists already, given its directory or one of its metadata files. */
    default void registerTable(TableName name, Optional<String> format, String location) {
        throw locationIsFixed();
    }

    private static LakehouseException locationIsFixed() {
        return new LakehouseException(
                ErrorCode.UNSUPPORTED,
                "LOCATION is not supported in a directory warehouse: a table lives in <warehouse>/<schema>/<table>."
                        + " ATTACH reaches tables elsewhere");
    }

    /**
     * Called before a clone of the table is committed, so that a catalog which moves files can refuse to move these.
     */
    default void noteClone(TablePlace source) {}

    void renameTable(TableName from, TableName to);

    /** Removes the name and deletes no data. */
    void dropTable(TableName name);

    /** Drops them one by one. A clone among them does not stand in the way of its source. */
    default void dropTables(List<TableName> names) {
        names.forEach(this::dropTable);
    }

    /** Drops the table and deletes its files. */
    void purgeTable(TableName name);

    /** Brings back the table of this name that was dropped last. */
    void undropTable(TableName name);

    /** The tables dropped at least this long ago, oldest first, but for those whose files others may share. */
    List<DroppedTable> trash(Duration age);

    /** A way to load each table that is in the trash, from where its files are now. */
    default List<Supplier<Optional<Table>>> trashedTables() {
        return List.of();
    }

    /** Deletes for good the tables that {@link #trash} lists, and returns them. */
    List<DroppedTable> emptyTrash(Duration age);

    Optional<View> loadView(TableName name);

    void createView(TableName name, View view);

    void createOrReplaceView(TableName name, View view);

    /** Unless a catalog has one step for this, the new name is made before the old one goes, so nothing is lost. */
    default void renameView(TableName from, TableName to) {
        createView(
                to,
                loadView(from)
                        .orElseThrow(() ->
                                new LakehouseException(ErrorCode.TABLE_NOT_FOUND, "View '" + from + "' not found")));
        dropView(from);
    }

    void dropView(TableName name);

    /** Whether the sessions of several tables can be committed in one atomic step. */
    default boolean commitsTogether() {
        return false;
    }

    /** Whether a dot in a schema's name separates the levels of a nested namespace. */
    default boolean nestsSchemas() {
        return false;
    }

    /** One of the schemas that lie within this one, which is spelt as it is stored. */
    default Optional<String> findNestedSchema(String schema) {
        if (!nestsSchemas()) {
            return Optional.empty();
        }
        return schemas().stream()
                .filter(other -> other.startsWith(schema + "."))
                .findFirst();
    }

    @Override
    void close();

    /** A table or view, under its stored spelling. */
    record Entry(TableName name, boolean isView) {}

    /** An entry, with the newest version of its table if that has been loaded. */
    record Found(Entry entry, Optional<Table> table) {
        public Found(Entry entry) {
            this(entry, Optional.empty());
        }
    }

    /** A table in the trash. */
    record DroppedTable(TableName name, Instant droppedAt) {}
}
