package io.lakehouse.storage.iceberg.jdbc;

import io.lakehouse.storage.catalog.Catalog.Entry;
import io.lakehouse.storage.catalog.Metastore;
import io.lakehouse.storage.catalog.NewLocations;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.http.Service;
import io.lakehouse.storage.iceberg.CatalogTables;
import io.lakehouse.storage.iceberg.pointer.PointerTables;
import io.lakehouse.storage.iceberg.pointer.PointerViews;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.TableDefinition;
import io.lakehouse.storage.table.View;
import io.lakehouse.storage.write.WriteSession;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Iceberg's JDBC catalog. A namespace exists if it has a property, a table or a namespace within it. One database may
 * hold several catalogs, which differ by name.
 */
public final class JdbcMetastore implements Metastore {
    private static final String NAME = "A JDBC catalog";
    private static final String DEFAULT_CATALOG = "lakehouse";
    private static final String DRIVER_PREFIX = "jdbc.";
    private static final String SCHEMA_VERSION = "jdbc.schema-version";

    private final Database database;
    private final CatalogSchema layout;
    private final String catalog;
    private final TableRows rows;
    private final PointerTables tables;
    private final PointerViews views;
    private final ObjectStore store;
    private final String root;
    private final Environment environment;

    private JdbcMetastore(
            Database database, Map<String, String> options, ObjectStore store, String root, Environment environment) {
        this.database = database;
        this.store = store;
        this.root = root;
        this.environment = environment;
        layout = new CatalogSchema(database, Optional.ofNullable(options.get(SCHEMA_VERSION)));
        List<String> present = catalogsIn(layout);
        catalog = Optional.ofNullable(options.get("catalog.name")).orElseGet(() -> soleCatalog(present));
        rows = new TableRows(database, layout, catalog);
        tables = new PointerTables(rows, store, environment);
        views = new PointerViews(rows, store, environment);
    }

    /** Connects to the database, and writes nothing. New tables go under {@code root}. */
    public static Metastore open(Map<String, String> options, ObjectStore store, String root, Environment environment) {
        String url = options.get("catalog.uri");
        if (url == null) {
            throw new LakehouseException(
                    ErrorCode.INVALID_OPTION, "catalog=jdbc needs the option 'catalog.uri': the database's JDBC URL");
        }
        Properties properties = new Properties();
        options.forEach((name, value) -> {
            if (name.startsWith(DRIVER_PREFIX) && !name.equals(SCHEMA_VERSION)) {
                properties.setProperty(name.substring(DRIVER_PREFIX.length()), value);
            }
        });
        Database database = new Database(url, properties, Service.timeoutOf(options));
        try {
            return new JdbcMetastore(database, options, store, root, environment);
        } catch (RuntimeException e) {
            database.close();
            throw e;
        }
    }

    private static List<String> catalogsIn(CatalogSchema layout) {
        return Stream.of(CatalogSchema.TABLES, CatalogSchema.NAMESPACES)
                .flatMap(table -> layout.query(table, "SELECT DISTINCT catalog_name FROM " + table).stream())
                .flatMap(row -> row.values().stream())
                .distinct()
                .sorted()
                .toList();
    }

    private static String soleCatalog(List<String> present) {
        if (present.isEmpty() || present.contains(DEFAULT_CATALOG)) {
            return DEFAULT_CATALOG;
        }
        if (present.size() > 1) {
            throw new LakehouseException(
                    ErrorCode.INVALID_OPTION,
                    "The database holds several catalogs; set 'catalog.name' to one of " + String.join(", ", present));
        }
        return present.get(0);
    }

    @Override
    public List<String> schemas() {
        List<String> named = new ArrayList<>(rows.schemas());
        String sql = "SELECT DISTINCT namespace FROM iceberg_namespace_properties WHERE catalog_name = ?";
        layout.query(CatalogSchema.NAMESPACES, sql, catalog).forEach(row -> named.addAll(row.values()));
        Set<String> schemas = new TreeSet<>();
        for (String name : named) {
            for (int end = name.length(); end > 0; end = name.lastIndexOf('.', end - 1)) {
                schemas.add(name.substring(0, end));
            }
        }
        return List.copyOf(schemas);
    }

    @Override
    public Optional<String> findSchema(String schema) {
        return Optional.of(schema).filter(schemas()::contains);
    }

    @Override
    public void createSchema(String schema) {
        layout.prepareForWriting();
        String sql = "INSERT INTO iceberg_namespace_properties (catalog_name, namespace, property_key, property_value)"
                + " VALUES (?, ?, 'exists', 'true')";
        if (!database.write(connection -> Database.update(connection, sql, catalog, schema) == 1)) {
            throw findSchema(schema).isPresent()
                    ? new LakehouseException(ErrorCode.ALREADY_EXISTS, "Schema '" + schema + "' already exists")
                    : busy(schema);
        }
    }

    @Override
    public void dropSchema(String schema) {
        String sql = "DELETE FROM iceberg_namespace_properties WHERE catalog_name = ? AND namespace = ?";
        if (!database.write(connection -> Database.update(connection, sql, catalog, schema) >= 0)) {
            throw busy(schema);
        }
    }

    @Override
    public List<Entry> list(String schema) {
        return rows.list(schema);
    }

    @Override
    public Optional<Entry> find(TableName name) {
        return rows.find(name);
    }

    @Override
    public Optional<String> version(Entry entry) {
        return rows.read(entry);
    }

    @Override
    public Optional<Table> loadTable(TableName name) {
        return tables.load(name);
    }

    @Override
    public WriteSession stageCreate(TableName name, TableDefinition definition, Optional<String> location) {
        CatalogTables.requireIceberg(definition.format(), NAME);
        String directory = location.map(chosen -> NewLocations.requireVacant(store, chosen))
                .orElseGet(() -> newLocation(name));
        return tables.stageCreate(name, definition, directory);
    }

    private String newLocation(TableName name) {
        String sql = "SELECT property_value FROM iceberg_namespace_properties"
                + " WHERE catalog_name = ? AND namespace = ? AND property_key = 'location'";
        String directory = layout.query(CatalogSchema.NAMESPACES, sql, catalog, name.schema()).stream()
                .flatMap(row -> row.values().stream())
                .findFirst()
                .orElse(Locations.child(root, name.schema().replaceAll("\\.+", "/")));
        return NewLocations.vacant(store, Locations.child(directory, name.name()), environment);
    }

    @Override
    public void register(TableName name, Optional<String> format, String location) {
        CatalogTables.requireIceberg(format, NAME);
        tables.register(name, location);
    }

    @Override
    public void rename(Entry from, TableName to) {
        if (!rows.rename(from.name(), to)) {
            throw find(to).isPresent()
                    ? new LakehouseException(ErrorCode.ALREADY_EXISTS, "Table '" + to + "' already exists")
                    : missingOrBusy(from.name());
        }
    }

    @Override
    public void drop(Entry entry) {
        if (!rows.delete(entry.name())) {
            throw missingOrBusy(entry.name());
        }
    }

    private LakehouseException missingOrBusy(TableName name) {
        return find(name).isEmpty()
                ? new LakehouseException(ErrorCode.TABLE_NOT_FOUND, "Table '" + name + "' not found")
                : busy(name.toString());
    }

    private static LakehouseException busy(String name) {
        return new LakehouseException(
                ErrorCode.COMMIT_CONFLICT, "Could not change " + name + ": the catalog's database is busy");
    }

    @Override
    public Purge planPurge(TableName name) {
        return new Purge(() -> drop(new Entry(name, false)), tables.planDeletion(name));
    }

    @Override
    public Optional<View> loadView(TableName name) {
        return views.load(name);
    }

    @Override
    public void createView(TableName name, View view) {
        if (!layout.prepareForWriting()) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    "The catalog's database has layout V0, which cannot hold views. Connect with " + SCHEMA_VERSION
                            + "=V1 to add the column that they need");
        }
        views.create(name, view, newLocation(name));
    }

    @Override
    public void replaceView(TableName name, View view) {
        views.replace(name, view);
    }

    @Override
    public boolean commitsTogether() {
        return true;
    }

    @Override
    public boolean nestsSchemas() {
        return true;
    }

    @Override
    public void close() {
        database.close();
    }
}
