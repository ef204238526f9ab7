package io.lakehouse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Array;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The calls and the SQL that DBeaver's generic driver makes, in its order, as its source shows them. */
class DBeaverReplayTest extends DriverTestBase {
    @Test
    void connectsAndFillsTheTree() throws SQLException {
        statement.execute("""
                CREATE SCHEMA my_schema;
                CREATE SCHEMA myxschema;
                CREATE TABLE my_schema.a_c (id BIGINT NOT NULL, name VARCHAR) COMMENT 'first';
                CREATE TABLE my_schema.abc (other INT);
                CREATE TABLE myxschema.a_c (stranger INT);
                CREATE VIEW my_schema.v AS SELECT name FROM my_schema.a_c""");
        try (Connection browser = connect("")) {
            browser.setClientInfo("ApplicationName", "DBeaver - Metadata");
            DatabaseMetaData metadata = browser.getMetaData();
            assertThat(rows(metadata.getTypeInfo(), "TYPE_NAME")).contains("BIGINT", "VARCHAR", "DECIMAL");
            assertThat(rows(metadata.getCatalogs())).containsExactly(browser.getCatalog());
            assertThat(rows(metadata.getSchemas("lakehouse", "%"), "TABLE_SCHEM"))
                    .isEqualTo(rows(metadata.getSchemas(), "TABLE_SCHEM"))
                    .contains(browser.getSchema(), "my_schema");
            String schema = "my" + metadata.getSearchStringEscape() + "_schema";
            // With one catalog it leaves that level out, and passes null or % for it.
            for (String catalog : Arrays.asList("lakehouse", null, "%")) {
                assertThat(rows(metadata.getTables(catalog, schema, "%", null), "TABLE_NAME", "TABLE_TYPE", "REMARKS"))
                        .containsExactly("a_c TABLE first", "abc TABLE null", "v VIEW null");
            }
            String[] labels = {
                "COLUMN_NAME", "TYPE_NAME", "COLUMN_SIZE", "NULLABLE", "IS_AUTOINCREMENT", "SOURCE_DATA_TYPE"
            };
            assertThat(rows(metadata.getColumns("lakehouse", schema, "a\\_c", "%"), labels))
                    .containsExactly("id BIGINT 19 0 NO null", "name VARCHAR 2147483647 1 NO null");
            assertThat(rows(metadata.getPrimaryKeys("lakehouse", "my_schema", "%")))
                    .isEmpty();
            assertThat(rows(metadata.getIndexInfo("lakehouse", "my_schema", "%", false, true)))
                    .isEmpty();
            assertThat(rows(metadata.getImportedKeys("lakehouse", "my_schema", "a_c")))
                    .isEmpty();
            assertThat(rows(metadata.getProcedures("lakehouse", schema, "%"))).isEmpty();
            browser.setCatalog("lakehouse");
            browser.setSchema("my_schema");
            assertThat(rows(browser.createStatement().executeQuery("SELECT COUNT(*) FROM a_c")))
                    .containsExactly("0");
        }
    }

    @Test
    void pagesByRunningTheQueryAgain() throws SQLException {
        statement.execute(
                "CREATE TABLE t PARTITIONED BY (bucket(7, id)) AS SELECT * FROM generate_series(1, 1000) g(id)");
        int page = 200;
        List<Long> seen = new ArrayList<>();
        for (int offset = 0; offset < 1000; offset += page) {
            try (Statement grid = connection.createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY)) {
                grid.setMaxRows(offset + page);
                grid.setFetchSize(page);
                assertThat(grid.execute("SELECT x.* FROM lakehouse.main.t x")).isTrue();
                ResultSet rows = grid.getResultSet();
                assertThat(rows.absolute(offset)).isEqualTo(offset > 0);
                while (rows.next()) {
                    seen.add(rows.getLong(1));
                }
                assertThat(grid.getMoreResults()).isFalse();
                assertThat(grid.getLargeUpdateCount()).isEqualTo(-1);
            }
        }
        assertThat(seen).hasSize(1000).doesNotHaveDuplicates();
    }

    @Test
    void editsARowByEveryColumnAsItsKey() throws SQLException {
        SampleColumns.createTable(statement);
        ResultSet grid = statement.executeQuery("SELECT s.* FROM lakehouse.main.samples s ORDER BY s.id");
        ResultSetMetaData columns = grid.getMetaData();
        String table = String.join(".", columns.getCatalogName(2), columns.getSchemaName(2), columns.getTableName(2));
        assertThat(columns.isWritable(2)).isTrue();
        while (grid.next()) {
            List<String> criteria = new ArrayList<>();
            List<Object> key = new ArrayList<>();
            for (int column = 2; column <= columns.getColumnCount(); column++) {
                Object value = grid.getObject(column);
                criteria.add(columns.getColumnName(column) + (value == null ? " IS NULL" : "=?"));
                Optional.ofNullable(value).ifPresent(key::add);
            }
            String sql = "UPDATE " + table + "\n\tSET id=?\n\tWHERE " + String.join(" AND ", criteria);
            try (PreparedStatement update = connection.prepareStatement(sql, Statement.RETURN_GENERATED_KEYS)) {
                update.setInt(1, grid.getInt("id") + 10);
                for (int i = 0; i < key.size(); i++) {
                    update.setObject(i + 2, key.get(i));
                }
                assertThat(update.execute()).isFalse();
                assertThat(update.getLargeUpdateCount()).isEqualTo(1);
                assertThat(update.getGeneratedKeys().next()).isFalse();
            }
        }
        assertThat(rows("SELECT id, c1 FROM samples ORDER BY id")).containsExactly("11 -7", "12 null");
    }

    @Test
    void anEditThatHitsTwoRowsShowsItAndIsRolledBack() throws SQLException {
        statement.execute("CREATE TABLE t (k INT, tags ARRAY<VARCHAR>, doc VARIANT, id UUID)");
        connection.setAutoCommit(false);
        try (PreparedStatement insert =
                connection.prepareStatement("INSERT INTO lakehouse.main.t (k,tags,id)\n\tVALUES (?,?,?)")) {
            Array tags = connection.createArrayOf("VARCHAR", new Object[] {"a", null});
            for (int row = 0; row < 2; row++) {
                insert.setInt(1, 1);
                insert.setObject(2, tags, Types.ARRAY);
                insert.setString(3, "f79c3e09-677c-4bbd-a479-3f349cb785e7");
                insert.addBatch();
            }
            assertThat(insert.executeBatch()).containsExactly(1, 1);
        }
        connection.commit();
        try (PreparedStatement delete =
                connection.prepareStatement("DELETE FROM lakehouse.main.t\n\tWHERE k=? AND doc IS NULL AND id=?")) {
            delete.setInt(1, 1);
            delete.setString(2, "f79c3e09-677c-4bbd-a479-3f349cb785e7");
            assertThat(delete.executeUpdate()).isEqualTo(2);
        }
        connection.rollback();
        assertThat(rows("SELECT tags FROM t")).containsExactly("[a, NULL]", "[a, NULL]");
    }

    @Test
    void runsTheDefinitionsThatItsEditorsWrite() throws SQLException {
        connection.setAutoCommit(false);
        for (String sql : List.of(
                "CREATE TABLE lakehouse.main.NewTable (\n\tColumn1 INTEGER NOT NULL,\n\tColumn2 VARCHAR(100) NULL,\n\tColumn3 DECIMAL(12,2) DEFAULT 0 NULL\n)",
                "ALTER TABLE lakehouse.main.NewTable ADD Column4 TIMESTAMP WITH TIME ZONE NULL",
                "ALTER TABLE lakehouse.main.NewTable ADD COLUMN Column5 BOOLEAN",
                "ALTER TABLE lakehouse.main.NewTable DROP COLUMN Column2",
                "ALTER TABLE lakehouse.main.NewTable RENAME COLUMN Column5 TO flag",
                "COMMENT ON TABLE lakehouse.main.NewTable IS 'table'",
                "COMMENT ON COLUMN lakehouse.main.NewTable.Column1 IS 'column'",
                "CREATE VIEW lakehouse.main.NewView AS\nSELECT * FROM NewTable",
                "DROP VIEW lakehouse.main.NewView",
                "TRUNCATE TABLE lakehouse.main.NewTable")) {
            statement.execute(sql);
        }
        connection.commit();
        assertThat(rows(
                        connection.getMetaData().getColumns(null, "main", "NewTable", "%"),
                        "COLUMN_NAME",
                        "TYPE_NAME",
                        "REMARKS"))
                .containsExactly(
                        "Column1 INTEGER column",
                        "Column3 DECIMAL null",
                        "Column4 TIMESTAMP WITH TIME ZONE null",
                        "flag BOOLEAN null");
    }

    @Test
    void aDeclaredKeyIsThePrimaryKey() throws Exception {
        statement.execute("CREATE TABLE keyed (a INT, b INT, c INT) USING hudi TBLPROPERTIES ('primaryKey' = 'b,a')");
        statement.execute("CREATE TABLE checked (n INT, CONSTRAINT positive CHECK (n > 0)) USING delta");
        statement.execute("CREATE TABLE identified (a INT, b INT NOT NULL)");
        Path original = warehouse.resolve("main/identified/metadata/v1.metadata.json");
        Files.writeString(
                original.resolveSibling("v2.metadata.json"),
                Files.readString(original).replaceFirst("\"schema-id\"", "\"identifier-field-ids\":[2],\"schema-id\""));

        assertThat(rows(
                        connection.getMetaData().getPrimaryKeys(null, "main", "%"),
                        "TABLE_NAME",
                        "COLUMN_NAME",
                        "KEY_SEQ"))
                .containsExactly("identified b 1", "keyed a 2", "keyed b 1");
        assertThat(rows("""
                        SELECT c.table_name, c.constraint_type, k.column_name, check_clause
                        FROM information_schema.table_constraints c
                        LEFT JOIN information_schema.key_column_usage k USING (constraint_catalog, constraint_schema, constraint_name)
                        LEFT JOIN information_schema.check_constraints USING (constraint_catalog, constraint_schema, constraint_name)
                        LEFT JOIN information_schema.referential_constraints USING (constraint_catalog, constraint_schema, constraint_name)
                        ORDER BY 1, k.ordinal_position"""))
                .containsExactly(
                        "checked CHECK null \"n\" > 0",
                        "identified PRIMARY KEY b null",
                        "keyed PRIMARY KEY b null",
                        "keyed PRIMARY KEY a null");
    }
}
