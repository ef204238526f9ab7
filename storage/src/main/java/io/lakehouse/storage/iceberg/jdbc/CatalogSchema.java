package io.lakehouse.storage.iceberg.jdbc;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The two tables of the catalog, which the first write creates. Layout V1 adds to V0 the column {@code iceberg_type},
 * which tells views from tables; a V0 database is changed only on request, since old clients may share it.
 */
final class CatalogSchema {
    static final String TABLES = "iceberg_tables";
    static final String NAMESPACES = "iceberg_namespace_properties";
    static final String TYPE = "iceberg_type";

    private static final String TYPE_COLUMN = TYPE + " VARCHAR(5)";
    private static final String CREATE_TABLES = """
            CREATE TABLE iceberg_tables (catalog_name VARCHAR(255) NOT NULL, table_namespace VARCHAR(255) NOT NULL,
              table_name VARCHAR(255) NOT NULL, metadata_location VARCHAR(1000),
              previous_metadata_location VARCHAR(1000), %s PRIMARY KEY (catalog_name, table_namespace, table_name))""";
    private static final String CREATE_NAMESPACES = """
            CREATE TABLE iceberg_namespace_properties (catalog_name VARCHAR(255) NOT NULL,
              namespace VARCHAR(255) NOT NULL, property_key VARCHAR(255), property_value VARCHAR(1000),
              PRIMARY KEY (catalog_name, namespace, property_key))""";

    private final Database database;
    private final Optional<String> wantedVersion;
    private final Set<String> existing = ConcurrentHashMap.newKeySet();

    CatalogSchema(Database database, Optional<String> wantedVersion) {
        this.database = database;
        this.wantedVersion = wantedVersion.map(version -> version.toUpperCase(Locale.ROOT));
    }

    /** The rows of a query of one of the two tables; none if that has not been created. */
    List<Map<String, String>> query(String table, String sql, String... arguments) {
        return database.read(
                connection -> exists(connection, table) ? Database.query(connection, sql, arguments) : List.of());
    }

    /** Creates what is missing, and tells whether rows have a type. */
    boolean prepareForWriting() {
        String type = wantedVersion.equals(Optional.of("V0")) ? "" : TYPE_COLUMN + ",";
        ensure(connection -> exists(connection, TABLES), CREATE_TABLES.replace("%s", type));
        ensure(connection -> exists(connection, NAMESPACES), CREATE_NAMESPACES);
        if (wantedVersion.equals(Optional.of("V1"))) {
            ensure(CatalogSchema::hasTypes, "ALTER TABLE " + TABLES + " ADD COLUMN " + TYPE_COLUMN);
        }
        return database.read(CatalogSchema::hasTypes);
    }

    /** The statement fails if a rival ran it first, which is as good. */
    private void ensure(Database.Work<Boolean> isThere, String sql) {
        if (database.read(isThere)) {
            return;
        }
        try {
            database.write(connection -> {
                Database.update(connection, sql);
                return true;
            });
        } catch (LakehouseException e) {
            if (!database.read(isThere)) {
                throw new LakehouseException(
                        e.code() == ErrorCode.COMMIT_UNKNOWN ? ErrorCode.IO : e.code(), e.getMessage());
            }
        }
    }

    private boolean exists(Connection connection, String table) throws SQLException {
        if (existing.contains(table)) {
            return true;
        }
        DatabaseMetaData metadata = connection.getMetaData();
        for (String spelling : List.of(table, table.toUpperCase(Locale.ROOT))) {
            try (ResultSet found = metadata.getTables(connection.getCatalog(), null, spelling, null)) {
                if (found.next() && isVisible(connection, table)) {
                    existing.add(table);
                    return true;
                }
            }
        }
        return false;
    }

    /** The database also lists tables of schemas that the connection does not search. */
    private static boolean isVisible(Connection connection, String table) throws SQLException {
        try {
            Database.query(connection, "SELECT catalog_name FROM " + table + " WHERE 1 = 0");
            return true;
        } catch (SQLException e) {
            if (Set.of("42P01", "42S02").contains(String.valueOf(e.getSQLState()))) {
                return false;
            }
            throw e;
        }
    }

    private static boolean hasTypes(Connection connection) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement("SELECT * FROM " + TABLES + " WHERE 1 = 0");
                ResultSet result = statement.executeQuery()) {
            ResultSetMetaData columns = result.getMetaData();
            for (int column = 1; column <= columns.getColumnCount(); column++) {
                if (columns.getColumnLabel(column).equalsIgnoreCase(TYPE)) {
                    return true;
                }
            }
            return false;
        }
    }
}
