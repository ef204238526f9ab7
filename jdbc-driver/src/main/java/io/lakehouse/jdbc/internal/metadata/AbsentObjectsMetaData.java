package io.lakehouse.jdbc.internal.metadata;

import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Well-formed, empty answers about what a warehouse never has: foreign keys, indexes, privileges, procedures. */
abstract class AbsentObjectsMetaData extends DialectMetaData {
    abstract MetadataRows rows(Shape shape) throws SQLException;

    @Override
    public ResultSet getImportedKeys(@Nullable String catalog, @Nullable String schema, @Nullable String table)
            throws SQLException {
        return rows(Shape.FOREIGN_KEYS).toResultSet();
    }

    @Override
    public ResultSet getExportedKeys(@Nullable String catalog, @Nullable String schema, @Nullable String table)
            throws SQLException {
        return rows(Shape.FOREIGN_KEYS).toResultSet();
    }

    @Override
    public ResultSet getCrossReference(
            @Nullable String catalog,
            @Nullable String schema,
            @Nullable String table,
            @Nullable String foreignCatalog,
            @Nullable String foreignSchema,
            @Nullable String foreignTable)
            throws SQLException {
        return rows(Shape.FOREIGN_KEYS).toResultSet();
    }

    @Override
    public ResultSet getIndexInfo(
            @Nullable String catalog,
            @Nullable String schema,
            @Nullable String table,
            boolean unique,
            boolean approximate)
            throws SQLException {
        return rows(Shape.INDEXES).toResultSet();
    }

    @Override
    public ResultSet getVersionColumns(@Nullable String catalog, @Nullable String schema, @Nullable String table)
            throws SQLException {
        return rows(Shape.ROW_COLUMNS).toResultSet();
    }

    @Override
    public ResultSet getPseudoColumns(
            @Nullable String catalog, @Nullable String schema, @Nullable String table, @Nullable String column)
            throws SQLException {
        return rows(Shape.PSEUDO_COLUMNS).toResultSet();
    }

    @Override
    public ResultSet getTablePrivileges(@Nullable String catalog, @Nullable String schema, @Nullable String table)
            throws SQLException {
        return rows(Shape.TABLE_PRIVILEGES).toResultSet();
    }

    @Override
    public ResultSet getColumnPrivileges(
            @Nullable String catalog, @Nullable String schema, @Nullable String table, @Nullable String column)
            throws SQLException {
        return rows(Shape.COLUMN_PRIVILEGES).toResultSet();
    }

    @Override
    public ResultSet getProcedures(@Nullable String catalog, @Nullable String schema, @Nullable String procedure)
            throws SQLException {
        return rows(Shape.PROCEDURES).toResultSet();
    }

    @Override
    public ResultSet getProcedureColumns(
            @Nullable String catalog, @Nullable String schema, @Nullable String procedure, @Nullable String column)
            throws SQLException {
        return rows(Shape.PROCEDURE_COLUMNS).toResultSet();
    }

    @Override
    public ResultSet getFunctionColumns(
            @Nullable String catalog, @Nullable String schema, @Nullable String function, @Nullable String column)
            throws SQLException {
        return rows(Shape.FUNCTION_COLUMNS).toResultSet();
    }

    @Override
    public ResultSet getUDTs(
            @Nullable String catalog, @Nullable String schema, @Nullable String type, int @Nullable [] kinds)
            throws SQLException {
        return rows(Shape.USER_TYPES).toResultSet();
    }

    @Override
    public ResultSet getSuperTypes(@Nullable String catalog, @Nullable String schema, @Nullable String type)
            throws SQLException {
        return rows(Shape.SUPER_TYPES).toResultSet();
    }

    @Override
    public ResultSet getSuperTables(@Nullable String catalog, @Nullable String schema, @Nullable String table)
            throws SQLException {
        return rows(Shape.SUPER_TABLES).toResultSet();
    }

    @Override
    public ResultSet getAttributes(
            @Nullable String catalog, @Nullable String schema, @Nullable String type, @Nullable String attribute)
            throws SQLException {
        return rows(Shape.ATTRIBUTES).toResultSet();
    }

    @Override
    public ResultSet getClientInfoProperties() throws SQLException {
        return rows(Shape.CLIENT_INFO).toResultSet();
    }
}
