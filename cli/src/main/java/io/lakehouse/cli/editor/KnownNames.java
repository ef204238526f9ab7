package io.lakehouse.cli.editor;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The names in a warehouse, fetched when completion first needs them. What cannot be fetched is left out. */
final class KnownNames {
    private final Connection connection;
    private final Map<List<String>, List<String>> fetched = new HashMap<>();

    private interface Query {
        ResultSet run(DatabaseMetaData metadata) throws SQLException;
    }

    KnownNames(Connection connection) {
        this.connection = connection;
    }

    /** Call after any statement, which may have changed them. */
    void forget() {
        fetched.clear();
    }

    List<String> schemas() {
        return fetch(List.of("schemas"), "TABLE_SCHEM", metadata -> metadata.getSchemas(connection.getCatalog(), null));
    }

    List<String> functions() {
        return fetch(List.of("functions"), "FUNCTION_NAME", metadata -> metadata.getFunctions(null, null, "%"));
    }

    /** An empty schema stands for the current one. */
    List<String> tables(String schema) {
        return fetch(
                List.of("tables", schema),
                "TABLE_NAME",
                metadata -> metadata.getTables(connection.getCatalog(), schemaPattern(schema, metadata), "%", null));
    }

    List<String> columns(String schema, String table) {
        return fetch(
                List.of("columns", schema, table),
                "COLUMN_NAME",
                metadata -> metadata.getColumns(
                        connection.getCatalog(), schemaPattern(schema, metadata), pattern(table, metadata), "%"));
    }

    private String schemaPattern(String schema, DatabaseMetaData metadata) throws SQLException {
        return pattern(schema.isEmpty() ? connection.getSchema() : schema, metadata);
    }

    private static String pattern(String name, DatabaseMetaData metadata) throws SQLException {
        String escape = metadata.getSearchStringEscape();
        return name.replace(escape, escape + escape).replace("_", escape + "_").replace("%", escape + "%");
    }

    private List<String> fetch(List<String> key, String column, Query query) {
        return fetched.computeIfAbsent(key, unused -> {
            List<String> names = new ArrayList<>();
            try (ResultSet rows = query.run(connection.getMetaData())) {
                while (rows.next()) {
                    names.add(rows.getString(column));
                }
            } catch (SQLException e) {
                return List.of();
            }
            names.removeIf(name -> name.chars().anyMatch(Character::isISOControl));
            return names;
        });
    }
}
