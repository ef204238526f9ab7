package io.lakehouse.storage.iceberg.jdbc;

import io.lakehouse.storage.catalog.Catalog.Entry;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.pointer.Pointers;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One catalog's rows of {@code iceberg_tables}: the names of its tables and views, and their pointers. */
record TableRows(Database database, CatalogSchema schema, String catalog) implements Pointers {
    private static final String IN_SCHEMA = " WHERE catalog_name = ? AND table_namespace = ?";
    private static final String BY_NAME = IN_SCHEMA + " AND table_name = ?";
    private static final String LOCATION = "metadata_location";

    List<String> schemas() {
        String sql = "SELECT DISTINCT table_namespace FROM iceberg_tables WHERE catalog_name = ?";
        return schema.query(CatalogSchema.TABLES, sql, catalog).stream()
                .map(row -> row.getOrDefault("table_namespace", ""))
                .toList();
    }

    List<Entry> list(String namespace) {
        return schema
                .query(CatalogSchema.TABLES, "SELECT * FROM iceberg_tables" + IN_SCHEMA, catalog, namespace)
                .stream()
                .map(TableRows::entryOf)
                .toList();
    }

    Optional<Entry> find(TableName name) {
        return row(name).map(TableRows::entryOf);
    }

    @Override
    public Optional<String> read(Entry entry) {
        return row(entry.name())
                .filter(row -> entryOf(row).isView() == entry.isView())
                .map(row -> {
                    if (!row.containsKey(LOCATION)) {
                        throw new LakehouseException(
                                ErrorCode.CORRUPT_DATA, "The catalog has no metadata location for " + entry.name());
                    }
                    return row.get(LOCATION);
                });
    }

    private Optional<Map<String, String>> row(TableName name) {
        String sql = "SELECT * FROM iceberg_tables" + BY_NAME;
        return schema.query(CatalogSchema.TABLES, sql, catalog, name.schema(), name.name()).stream()
                .findFirst();
    }

    /** A row with no type is a table's. */
    private static Entry entryOf(Map<String, String> row) {
        return new Entry(
                new TableName(row.getOrDefault("table_namespace", ""), row.getOrDefault("table_name", "")),
                "VIEW".equals(row.get(CatalogSchema.TYPE)));
    }

    /** Rows are locked in the order of their names, so that two transactions cannot wait for each other. */
    @Override
    public boolean swap(List<Swap> swaps) {
        boolean typed = swaps.stream().anyMatch(swap -> swap.expected() == null) && schema.prepareForWriting();
        List<Swap> ordered = swaps.stream()
                .sorted(Comparator.comparing(swap -> swap.entry().name().toString()))
                .toList();
        return database.write(connection -> {
            for (Swap swap : ordered) {
                String expected = swap.expected();
                if ((expected == null ? insert(connection, swap, typed) : move(connection, swap, expected)) != 1) {
                    return false;
                }
            }
            return true;
        });
    }

    private int insert(Connection connection, Swap swap, boolean typed) throws SQLException {
        TableName name = swap.entry().name();
        String start = "INSERT INTO iceberg_tables (catalog_name, table_namespace, table_name, metadata_location";
        String rest = typed
                ? ", iceberg_type) VALUES (?, ?, ?, ?, " + (swap.entry().isView() ? "'VIEW')" : "'TABLE')")
                : ") VALUES (?, ?, ?, ?)";
        return Database.update(connection, start + rest, catalog, name.schema(), name.name(), swap.next());
    }

    private int move(Connection connection, Swap swap, String expected) throws SQLException {
        TableName name = swap.entry().name();
        String sql = "UPDATE iceberg_tables SET metadata_location = ?, previous_metadata_location = ?" + BY_NAME
                + " AND metadata_location = ?";
        return Database.update(connection, sql, swap.next(), expected, catalog, name.schema(), name.name(), expected);
    }

    boolean rename(TableName from, TableName to) {
        String sql = "UPDATE iceberg_tables SET table_namespace = ?, table_name = ?" + BY_NAME;
        return database.write(connection ->
                Database.update(connection, sql, to.schema(), to.name(), catalog, from.schema(), from.name()) == 1);
    }

    boolean delete(TableName name) {
        String sql = "DELETE FROM iceberg_tables" + BY_NAME;
        return database.write(connection -> Database.update(connection, sql, catalog, name.schema(), name.name()) == 1);
    }
}
