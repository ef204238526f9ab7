package io.lakehouse.storage.iceberg.glue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.catalog.Catalog;
import io.lakehouse.storage.catalog.Catalog.Entry;
import io.lakehouse.storage.catalog.Metastore;
import io.lakehouse.storage.catalog.NameChange;
import io.lakehouse.storage.catalog.NewLocations;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.CatalogTables;
import io.lakehouse.storage.iceberg.pointer.PointerTables;
import io.lakehouse.storage.iceberg.pointer.PointerViews;
import io.lakehouse.storage.iceberg.store.CatalogFiles;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.stores.ObjectStores;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.TableDefinition;
import io.lakehouse.storage.table.TableFormat;
import io.lakehouse.storage.table.View;
import io.lakehouse.storage.write.WriteSession;
import java.util.List;
import java.util.Optional;

/** The AWS Glue Data Catalog. A database is a schema. Entries of no table format, such as Hive's, are not listed. */
public final class GlueMetastore implements Metastore {
    private final GlueClient client;
    private final GlueEntries entries;
    private final PointerTables tables;
    private final PointerViews views;
    private final DirectoryTables directories;
    private final ObjectStore store;
    private final String root;
    private final Environment environment;

    private GlueMetastore(
            GlueClient client, ObjectStore store, String root, List<TableFormat> formats, Environment environment) {
        this.client = client;
        this.store = store;
        this.root = root;
        this.environment = environment;
        entries = new GlueEntries(client);
        tables = new PointerTables(entries, store, environment);
        views = new PointerViews(entries, store, environment);
        directories = new DirectoryTables(entries, formats, store, environment);
    }

    /**
     * Asks for one database, which shows a wrong endpoint or key at once.
     *
     * @param root where new tables go, unless their database has a location
     * @param formats those other than Iceberg
     */
    public static Metastore open(
            ObjectStores stores, ObjectStore store, String root, List<TableFormat> formats, Environment environment) {
        GlueClient client = new GlueClient(stores.properties(), stores, environment);
        try {
            client.find("GetDatabase", named(Catalog.DEFAULT_SCHEMA));
        } catch (LakehouseException e) {
            // A user may be allowed only certain databases.
            if (e.code() != ErrorCode.ACCESS_DENIED) {
                client.close();
                throw e;
            }
        }
        return new GlueMetastore(client, store, root, formats, environment);
    }

    @Override
    public List<String> schemas() {
        return client.list("GetDatabases", Json.object(), "DatabaseList").stream()
                .map(database -> Json.text(database, "Name"))
                .toList();
    }

    @Override
    public Optional<String> findSchema(String schema) {
        return database(schema).map(found -> GlueEntries.fold(schema));
    }

    private Optional<JsonNode> database(String schema) {
        return client.find("GetDatabase", named(schema)).map(reply -> reply.path("Database"));
    }

    private static ObjectNode named(String schema) {
        return Json.object().put("Name", GlueEntries.fold(schema));
    }

    @Override
    public void createSchema(String schema) {
        client.change("CreateDatabase", Json.object().set("DatabaseInput", named(schema)));
    }

    /** Glue would delete every table of the database with it, those that we do not list included. */
    @Override
    public void dropSchema(String schema) {
        List<GlueEntry> left = entries.list(schema);
        if (!left.isEmpty()) {
            throw new LakehouseException(
                    ErrorCode.INVALID_STATEMENT,
                    "Schema '" + schema + "' is not empty: it holds "
                            + left.get(0).entry().name());
        }
        client.change("DeleteDatabase", named(schema));
    }

    @Override
    public List<Entry> list(String schema) {
        return entries.list(schema).stream()
                .filter(this::isReadable)
                .map(GlueEntry::entry)
                .toList();
    }

    private boolean isReadable(GlueEntry entry) {
        return entry.isIceberg() || directories.formatOf(entry).isPresent();
    }

    @Override
    public Optional<Entry> find(TableName name) {
        return findReadable(name).map(GlueEntry::entry);
    }

    private Optional<GlueEntry> findReadable(TableName name) {
        Optional<GlueEntry> entry = entries.find(name);
        if (entry.isPresent() && !isReadable(entry.get())) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    "Glue's " + name + " is not an Iceberg, Delta or Hudi table. If it is made of Parquet files, read"
                            + " them with read_parquet");
        }
        return entry;
    }

    private GlueEntry require(TableName name) {
        return findReadable(name)
                .orElseThrow(() -> new LakehouseException(ErrorCode.TABLE_NOT_FOUND, "Table '" + name + "' not found"));
    }

    @Override
    public Optional<String> version(Entry entry) {
        return entries.find(entry.name())
                .map(found -> found.isIceberg() ? found.parameter(GlueEntry.METADATA_LOCATION) : found.location());
    }

    @Override
    public Optional<Catalog.Found> lookUp(TableName name) {
        return findReadable(name).map(found -> new Catalog.Found(found.entry(), open(found)));
    }

    @Override
    public Optional<Table> loadTable(TableName name) {
        return findReadable(name).flatMap(this::open);
    }

    private Optional<Table> open(GlueEntry found) {
        TableName name = found.entry().name();
        return directories
                .formatOf(found)
                .map(format -> directories.open(name, format, found.location()))
                .or(() -> entries.pointerOf(found, false).flatMap(file -> tables.load(name, file)));
    }

    @Override
    public WriteSession stageCreate(TableName name, TableDefinition definition, Optional<String> location) {
        String directory = location.map(chosen -> NewLocations.requireVacant(store, chosen))
                .orElseGet(() -> newLocation(name));
        return CatalogTables.isIceberg(definition.format())
                ? tables.stageCreate(name, definition, directory)
                : directories.stageCreate(
                        name, directories.named(definition.format().orElseThrow()), definition, directory);
    }

    private String newLocation(TableName name) {
        String directory = database(name.schema())
                .map(database -> database.path("LocationUri").asText(""))
                .filter(location -> !location.isEmpty())
                .orElse(Locations.child(root, name.schema() + ".db"));
        return NewLocations.vacant(store, Locations.child(directory, GlueEntries.fold(name.name())), environment);
    }

    @Override
    public void register(TableName name, Optional<String> format, String location) {
        Optional<TableFormat> found = CatalogFiles.isMetadataFile(location) && format.isEmpty()
                ? Optional.empty()
                : directories.formatAt(NewLocations.requireAbsolute(location), format);
        found.ifPresentOrElse(
                other -> directories.register(name, other, location), () -> tables.register(name, location));
    }

    /**
     * Glue cannot rename, so the entry is copied and the old one deleted. Deleting takes no version, so an update that
     * does first takes the old entry's pointer away: a commit to the old name is then either in the copy or refused.
     */
    @Override
    public void rename(Entry from, TableName to) {
        GlueEntry source = require(from.name());
        if (GlueEntries.fold(to.toString()).equals(from.name().toString())) {
            return;
        }
        Optional<String> version = version(from);
        Entry copy = new Entry(to, from.isView());
        new NameChange(
                        () -> entries.create(to, source.input()),
                        () -> version(copy).equals(version),
                        () -> version(copy).isEmpty())
                .run(to.toString(), environment);
        if (source.isIceberg()) {
            disarm(source, copy);
        }
        delete(from);
    }

    private void disarm(GlueEntry source, Entry copy) {
        ObjectNode disarmed = source.input();
        disarmed.withObjectProperty("Parameters").remove(GlueEntry.METADATA_LOCATION);
        try {
            new NameChange(
                            () -> entries.update(source, disarmed),
                            () -> version(source.entry()).equals(Optional.of("")),
                            () -> true)
                    .run(source.entry().name().toString(), environment);
        } catch (LakehouseException e) {
            if (e.code() != ErrorCode.COMMIT_UNKNOWN) {
                delete(copy);
            }
            throw e;
        }
    }

    private void delete(Entry entry) {
        new NameChange(() -> drop(entry), () -> version(entry).isEmpty(), () -> true)
                .run(entry.name().toString(), environment);
    }

    @Override
    public void drop(Entry entry) {
        entries.delete(entry.name());
    }

    @Override
    public Purge planPurge(TableName name) {
        GlueEntry entry = require(name);
        Runnable deletion = directories
                .formatOf(entry)
                .map(format -> directories.planDeletion(name, format, entry.location(), root))
                .orElseGet(() -> tables.planDeletion(name));
        return new Purge(() -> entries.delete(name), deletion);
    }

    @Override
    public Optional<View> loadView(TableName name) {
        return views.load(name);
    }

    @Override
    public void createView(TableName name, View view) {
        views.create(name, view, newLocation(name));
    }

    @Override
    public void replaceView(TableName name, View view) {
        views.replace(name, view);
    }

    @Override
    public boolean commitsTogether() {
        return false;
    }

    @Override
    public boolean nestsSchemas() {
        return false;
    }

    @Override
    public void close() {
        client.close();
    }
}
