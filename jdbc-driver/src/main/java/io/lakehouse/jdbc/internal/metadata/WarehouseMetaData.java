package io.lakehouse.jdbc.internal.metadata;

import static java.util.stream.Collectors.joining;

import io.lakehouse.execution.function.FunctionCategory;
import io.lakehouse.execution.function.FunctionDefinition;
import io.lakehouse.execution.function.builtin.BuiltinFunctions;
import io.lakehouse.jdbc.internal.SqlErrors;
import io.lakehouse.jdbc.internal.type.JdbcType;
import io.lakehouse.jdbc.internal.type.Presentation;
import io.lakehouse.planner.api.Directory;
import io.lakehouse.planner.api.Session;
import io.lakehouse.planner.catalog.Namespace;
import io.lakehouse.planner.option.Options;
import io.lakehouse.storage.type.Field;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The schemas, tables, columns and functions of a connection. Each result is complete when it is returned. */
public final class WarehouseMetaData extends AbsentObjectsMetaData {
    private static final String SYSTEM_VIEW = "SYSTEM VIEW";

    private final Connection connection;
    private final Session session;
    private final String url;

    public WarehouseMetaData(Connection connection, Session session, String url) {
        this.connection = connection;
        this.session = session;
        this.url = url;
    }

    @Override
    public Connection getConnection() {
        return connection;
    }

    @Override
    public String getURL() {
        return url;
    }

    @Override
    public boolean isReadOnly() {
        return session.settings().get(Options.READ_ONLY);
    }

    @Override
    public ResultSet getCatalogs() throws SQLException {
        MetadataRows rows = rows(Shape.CATALOGS);
        session.directories().forEach(directory -> rows.addRow().set("TABLE_CAT", directory.catalogName()));
        return rows.toResultSet();
    }

    @Override
    public ResultSet getSchemas() throws SQLException {
        return getSchemas(null, null);
    }

    @Override
    public ResultSet getSchemas(@Nullable String catalog, @Nullable String schemaPattern) throws SQLException {
        MetadataRows rows = rows(Shape.SCHEMAS);
        for (Directory directory : directories(catalog)) {
            for (String schema : schemas(directory, schemaPattern)) {
                rows.addRow().set("TABLE_SCHEM", schema).set("TABLE_CATALOG", directory.catalogName());
            }
        }
        return rows.toResultSet();
    }

    @Override
    public ResultSet getTableTypes() throws SQLException {
        MetadataRows rows = rows(Shape.TABLE_TYPES);
        for (String type : List.of(SYSTEM_VIEW, Directory.Kind.TABLE.name(), Directory.Kind.VIEW.name())) {
            rows.addRow().set("TABLE_TYPE", type);
        }
        return rows.toResultSet();
    }

    @Override
    public ResultSet getTables(
            @Nullable String catalog,
            @Nullable String schemaPattern,
            @Nullable String tablePattern,
            String @Nullable [] types)
            throws SQLException {
        MetadataRows rows = rows(Shape.TABLES);
        List<Listed> entries = new ArrayList<>(entries(catalog, schemaPattern, tablePattern));
        entries.sort(Comparator.comparing(Listed::tableType));
        for (Listed entry : entries) {
            if (types == null || Arrays.stream(types).anyMatch(entry.tableType()::equalsIgnoreCase)) {
                String remarks = entry.tryDescribe()
                        .flatMap(Directory.Definition::comment)
                        .orElse(null);
                addRow(rows, entry).set("TABLE_TYPE", entry.tableType()).set("REMARKS", remarks);
            }
        }
        return rows.toResultSet();
    }

    @Override
    public ResultSet getColumns(
            @Nullable String catalog,
            @Nullable String schemaPattern,
            @Nullable String tablePattern,
            @Nullable String columnPattern)
            throws SQLException {
        MetadataRows rows = rows(Shape.COLUMNS);
        for (Listed entry : entries(catalog, schemaPattern, tablePattern)) {
            List<Directory.Column> all =
                    entry.tryDescribe().map(Directory.Definition::columns).orElse(List.of());
            List<Integer> positions = IntStream.range(0, all.size()).boxed().toList();
            for (int position : NamePattern.select(
                    columnPattern, positions, i -> all.get(i).field().name())) {
                describeColumn(addRow(rows, entry).set("ORDINAL_POSITION", position + 1), all.get(position));
            }
        }
        return rows.toResultSet();
    }

    private void describeColumn(MetadataRows row, Directory.Column column) {
        Field field = column.field();
        JdbcType type = Presentation.of(session.settings()).describe(field.type());
        boolean variableLength = type.code() == Types.VARCHAR || type.code() == Types.VARBINARY;
        describeType(row, field.name(), type)
                .set("NUM_PREC_RADIX", type.isNumeric() ? TypeRows.DECIMAL_RADIX : null)
                .set("NULLABLE", field.nullable() ? columnNullable : columnNoNulls)
                .set("REMARKS", field.comment())
                .set("COLUMN_DEF", column.defaultValue().orElse(null))
                .set("CHAR_OCTET_LENGTH", variableLength ? type.precision() : null)
                .set("IS_NULLABLE", field.nullable() ? "YES" : "NO")
                .set("IS_AUTOINCREMENT", "NO")
                .set("IS_GENERATEDCOLUMN", column.generated() ? "YES" : "NO");
    }

    @Override
    public ResultSet getPrimaryKeys(@Nullable String catalog, @Nullable String schema, @Nullable String table)
            throws SQLException {
        MetadataRows rows = rows(Shape.PRIMARY_KEYS);
        // The arguments are names, not patterns, but DBeaver passes % for every table.
        String tablePattern = "%".equals(table) ? null : NamePattern.literal(table);
        for (Listed entry : entries(catalog, NamePattern.literal(schema), tablePattern)) {
            List<String> key =
                    entry.tryDescribe().map(Directory.Definition::key).orElse(List.of());
            for (String column : new TreeSet<>(key)) {
                addRow(rows, entry)
                        .set("COLUMN_NAME", column)
                        .set("KEY_SEQ", key.indexOf(column) + 1)
                        .set("PK_NAME", entry.entry().keyName());
            }
        }
        return rows.toResultSet();
    }

    /** The primary key, unless it has a column that may be null and the caller takes none such. */
    @Override
    public ResultSet getBestRowIdentifier(
            @Nullable String catalog, @Nullable String schema, @Nullable String table, int scope, boolean nullable)
            throws SQLException {
        MetadataRows rows = rows(Shape.ROW_COLUMNS);
        List<Listed> named = entries(catalog, NamePattern.literal(schema), NamePattern.literal(table));
        List<Field> key = named.size() == 1 ? named.get(0).keyFields() : List.of();
        if (nullable || key.stream().noneMatch(Field::nullable)) {
            for (Field field : key) {
                JdbcType type = Presentation.of(session.settings()).describe(field.type());
                describeType(rows.addRow(), field.name(), type)
                        .set("SCOPE", bestRowSession)
                        .set("PSEUDO_COLUMN", bestRowNotPseudo);
            }
        }
        return rows.toResultSet();
    }

    private static MetadataRows describeType(MetadataRows row, String column, JdbcType type) {
        return row.set("COLUMN_NAME", column)
                .set("DATA_TYPE", type.code())
                .set("TYPE_NAME", type.name())
                .set("COLUMN_SIZE", type.precision())
                .set("DECIMAL_DIGITS", type.isNumeric() || type.scale() > 0 ? type.scale() : null);
    }

    @Override
    public ResultSet getTypeInfo() throws SQLException {
        MetadataRows rows = rows(Shape.TYPES);
        TypeRows.addTo(rows);
        return rows.toResultSet();
    }

    /** Functions are built in, so they belong to no schema. */
    @Override
    public ResultSet getFunctions(
            @Nullable String catalog, @Nullable String schemaPattern, @Nullable String functionPattern)
            throws SQLException {
        MetadataRows rows = rows(Shape.FUNCTIONS);
        List<FunctionDefinition> functions = BuiltinFunctions.registry().definitions().stream()
                .filter(function -> function.category() != FunctionCategory.OPERATOR)
                .sorted(Comparator.comparing(FunctionDefinition::name))
                .toList();
        if (schemaPattern == null || schemaPattern.isEmpty() || schemaPattern.equals("%")) {
            for (FunctionDefinition function :
                    NamePattern.select(functionPattern, functions, FunctionDefinition::name)) {
                rows.addRow()
                        .set("FUNCTION_NAME", function.name())
                        .set("REMARKS", function.description())
                        .set("FUNCTION_TYPE", functionNoTable)
                        .set("SPECIFIC_NAME", function.name());
            }
        }
        return rows.toResultSet();
    }

    @Override
    public String getNumericFunctions() {
        return escapeNames(FunctionCategory.MATH);
    }

    @Override
    public String getStringFunctions() {
        return escapeNames(FunctionCategory.STRING);
    }

    @Override
    public String getTimeDateFunctions() {
        // EXTRACT is syntax, and so not among the functions.
        return escapeNames(FunctionCategory.DATE_TIME) + ",EXTRACT";
    }

    @Override
    public String getSystemFunctions() {
        return escapeNames(FunctionCategory.SYSTEM, FunctionCategory.CONDITIONAL);
    }

    private static String escapeNames(FunctionCategory... categories) {
        return BuiltinFunctions.registry().definitions().stream()
                .filter(function -> List.of(categories).contains(function.category()))
                .flatMap(function -> function.jdbcNames().stream())
                .sorted()
                .collect(joining(","));
    }

    @Override
    MetadataRows rows(Shape shape) throws SQLException {
        if (connection.isClosed()) {
            throw SqlErrors.connectionClosed();
        }
        return new MetadataRows(shape, Presentation.of(session.settings()));
    }

    private static MetadataRows addRow(MetadataRows rows, Listed entry) {
        return rows.addRow()
                .set("TABLE_CAT", entry.directory().catalogName())
                .set("TABLE_SCHEM", entry.entry().schema())
                .set("TABLE_NAME", entry.name());
    }

    /** Null and DBeaver's {@code %} mean every catalog. Some tools pass the empty name for the current one. */
    private List<Directory> directories(@Nullable String catalog) {
        if (catalog != null && catalog.isEmpty()) {
            return List.of(session.directory());
        }
        return session.directories().stream()
                .filter(directory -> catalog == null
                        || catalog.equals("%")
                        || directory.catalogName().equalsIgnoreCase(catalog))
                .toList();
    }

    private static List<String> schemas(Directory directory, @Nullable String pattern) throws SQLException {
        return NamePattern.select(pattern, SqlErrors.call(directory::schemas), schema -> schema);
    }

    private List<Listed> entries(
            @Nullable String catalog, @Nullable String schemaPattern, @Nullable String tablePattern)
            throws SQLException {
        List<Listed> entries = new ArrayList<>();
        for (Directory directory : directories(catalog)) {
            for (String schema : schemas(directory, schemaPattern)) {
                SqlErrors.call(() -> directory.entries(schema))
                        .forEach(entry -> entries.add(new Listed(directory, entry)));
            }
        }
        return NamePattern.select(tablePattern, entries, Listed::name);
    }

    /** A table or view of some catalog. */
    private record Listed(Directory directory, Directory.Entry entry) {
        String name() {
            return entry.name();
        }

        /** Tools that sync tables and views must not take the information schema's for the user's. */
        String tableType() {
            return entry.schema().equals(Namespace.INFORMATION_SCHEMA)
                    ? SYSTEM_VIEW
                    : entry.kind().name();
        }

        /** Empty if a part of the key is a field within a column. */
        List<Field> keyFields() {
            Directory.Definition definition = tryDescribe().orElse(null);
            if (definition == null) {
                return List.of();
            }
            List<Field> fields = definition.columns().stream()
                    .map(Directory.Column::field)
                    .filter(field -> definition.key().contains(field.name()))
                    .toList();
            return fields.size() == definition.key().size() ? fields : List.of();
        }

        /** One unreadable table must not hide the others. Querying it tells what is wrong. */
        Optional<Directory.Definition> tryDescribe() {
            try {
                return Optional.of(SqlErrors.call(() -> directory.describe(entry)));
            } catch (SQLException e) {
                LoggerFactory.getLogger(WarehouseMetaData.class).warn("Cannot describe {}", entry, e);
                return Optional.empty();
            }
        }
    }
}
