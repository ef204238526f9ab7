package io.lakehouse.storage.iceberg.rest;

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
import io.lakehouse.storage.iceberg.store.CatalogFiles;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.stores.ObjectStores;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.TableDefinition;
import io.lakehouse.storage.table.View;
import io.lakehouse.storage.write.WriteSession;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** An Iceberg REST catalog. */
public final class RestMetastore implements Metastore {
    private static final String NAME = "A REST catalog";

    /** How servers with one level of namespaces, or that guard some, refuse to list those within another. */
    private static final Set<ErrorCode> CANNOT_NEST =
            Set.of(ErrorCode.INVALID_STATEMENT, ErrorCode.UNSUPPORTED, ErrorCode.ACCESS_DENIED);

    private final RestClient client;
    private final boolean confined;
    private final RestTables tables;
    private final RestViews views;
    private final ObjectStore store;
    private final Environment environment;

    private RestMetastore(
            RestClient client, boolean confined, ObjectStore store, TableStores tableStores, Environment environment) {
        this.confined = confined;
        this.client = client;
        this.store = store;
        this.environment = environment;
        tables = new RestTables(client, tableStores, environment);
        views = new RestViews(client, environment);
    }

    /**
     * Fetches the server's configuration.
     *
     * @param store reaches the locations that SQL names
     */
    public static Metastore open(
            String address, ObjectStores stores, ObjectStore store, TableStores tableStores, Environment environment) {
        Map<String, String> options = stores.properties();
        boolean confined = options.getOrDefault("external_access", "").strip().equalsIgnoreCase("false");
        return new RestMetastore(
                RestClient.connect(address, options, stores, environment), confined, store, tableStores, environment);
    }

    @Override
    public List<String> schemas() {
        List<String> schemas = new ArrayList<>();
        Deque<List<String>> unvisited = new ArrayDeque<>(namespacesIn(Call.to(Endpoint.LIST_NAMESPACES)));
        while (!unvisited.isEmpty()) {
            List<String> levels = unvisited.remove();
            schemas.add(client.namespaces().schemaOf(levels));
            unvisited.addAll(childrenOf(levels));
        }
        return schemas;
    }

    /** A server that ignores the parent lists the top level again. */
    private List<List<String>> childrenOf(List<String> parent) {
        try {
            return namespacesIn(Call.to(Endpoint.LIST_NAMESPACES).with("parent", client.parameterOf(parent))).stream()
                    .filter(child -> child.size() > parent.size()
                            && child.subList(0, parent.size()).equals(parent))
                    .toList();
        } catch (LakehouseException e) {
            if (!CANNOT_NEST.contains(e.code())) {
                throw e;
            }
            return List.of();
        }
    }

    private List<List<String>> namespacesIn(Call listing) {
        return client.list(listing, "namespaces").stream()
                .map(levels -> levels.valueStream().map(JsonNode::asText).toList())
                .filter(levels -> !levels.isEmpty())
                .toList();
    }

    @Override
    public Optional<String> findSchema(String schema) {
        return client.find(Call.to(Endpoint.LOAD_NAMESPACE, schema)).map(found -> schema);
    }

    @Override
    public void createSchema(String schema) {
        if (client.namespaces().levels(schema).contains("")) {
            throw new LakehouseException(
                    ErrorCode.INVALID_STATEMENT,
                    "'" + schema + "' cannot name a schema: a level between dots is empty");
        }
        ObjectNode request = Json.object().set("namespace", client.namespaces().json(schema));
        request.putObject("properties");
        client.change(Call.to(Endpoint.CREATE_NAMESPACE).with(request));
    }

    @Override
    public void dropSchema(String schema) {
        client.change(Call.to(Endpoint.DROP_NAMESPACE, schema));
    }

    @Override
    public List<Entry> list(String schema) {
        List<Entry> entries = new ArrayList<>(list(schema, Endpoint.LIST_TABLES));
        if (client.supports(Endpoint.LIST_VIEWS)) {
            entries.addAll(list(schema, Endpoint.LIST_VIEWS));
        }
        return entries;
    }

    private List<Entry> list(String schema, Endpoint endpoint) {
        return client.list(Call.to(endpoint, schema), "identifiers").stream()
                .map(identifier -> new TableName(schema, Json.text(identifier, "name")))
                .map(name -> new Entry(name, endpoint == Endpoint.LIST_VIEWS))
                .toList();
    }

    @Override
    public Optional<Entry> find(TableName name) {
        Endpoint cheapest = client.supports(Endpoint.TABLE_EXISTS) ? Endpoint.TABLE_EXISTS : Endpoint.LOAD_TABLE;
        return client.find(Call.to(cheapest, name))
                .map(table -> new Entry(name, false))
                .or(() -> views.fetch(name).map(view -> new Entry(name, true)));
    }

    @Override
    public Optional<Catalog.Found> lookUp(TableName name) {
        return tables.load(name)
                .map(table -> new Catalog.Found(new Entry(name, false), Optional.of(table)))
                .or(() -> views.fetch(name).map(view -> new Catalog.Found(new Entry(name, true))));
    }

    @Override
    public Optional<String> version(Entry entry) {
        return (entry.isView() ? views.fetch(entry.name()) : tables.fetch(entry.name()))
                .map(reply -> reply.path("metadata-location").asText());
    }

    @Override
    public Optional<Table> loadTable(TableName name) {
        return tables.load(name);
    }

    @Override
    public WriteSession stageCreate(TableName name, TableDefinition definition, Optional<String> location) {
        CatalogTables.requireIceberg(definition.format(), NAME);
        location.ifPresent(this::checkAllowed);
        return tables.stageCreate(name, definition, location);
    }

    @Override
    public void register(TableName name, Optional<String> format, String location) {
        CatalogTables.requireIceberg(format, NAME);
        checkAllowed(location);
        String file = CatalogFiles.find(store, NewLocations.requireAbsolute(location));
        ObjectNode request = Json.object().put("name", name.name()).put("metadata-location", file);
        Entry entry = new Entry(name, false);
        new NameChange(
                        () -> client.change(
                                Call.to(Endpoint.REGISTER_TABLE, name.schema()).with(request)),
                        () -> version(entry).equals(Optional.of(file)),
                        () -> version(entry).isEmpty())
                .run(name.toString(), environment);
    }

    /** Only the server may be able to reach the location, but a connection that is confined must not name it. */
    private void checkAllowed(String location) {
        if (confined) {
            throw new LakehouseException(
                    ErrorCode.ACCESS_DENIED, location + " is outside the warehouse, and external_access is false");
        }
    }

    @Override
    public void rename(Entry from, TableName to) {
        ObjectNode request = Json.object();
        request.set("source", client.namespaces().identifier(from.name()));
        request.set("destination", client.namespaces().identifier(to));
        client.change(Call.to(from.isView() ? Endpoint.RENAME_VIEW : Endpoint.RENAME_TABLE)
                .with(request));
    }

    @Override
    public void drop(Entry entry) {
        client.change(entry.isView() ? Call.to(Endpoint.DROP_VIEW, entry.name()) : dropCall(entry.name(), "false"));
    }

    /** The server deletes the files. */
    @Override
    public Purge planPurge(TableName name) {
        tables.fetch(name)
                .map(reply -> RestMetadataStore.read(name, reply).metadata())
                .ifPresent(metadata -> CatalogTables.checkOwnsFiles(name.toString(), metadata));
        return new Purge(() -> client.change(dropCall(name, "true")), () -> {});
    }

    private static Call dropCall(TableName name, String purge) {
        return Call.to(Endpoint.DROP_TABLE, name).with("purgeRequested", purge);
    }

    @Override
    public Optional<View> loadView(TableName name) {
        return views.load(name);
    }

    @Override
    public void createView(TableName name, View view) {
        views.create(name, view);
    }

    @Override
    public void replaceView(TableName name, View view) {
        views.replace(name, view);
    }

    @Override
    public boolean commitsTogether() {
        return client.supports(Endpoint.COMMIT_TRANSACTION);
    }

    @Override
    public boolean nestsSchemas() {
        return true;
    }

    @Override
    public void close() {
        client.close();
    }
}
