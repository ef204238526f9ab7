package io.lakehouse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DatabaseMetaDataTest extends DriverTestBase {
    private DatabaseMetaData metaData;

    @BeforeEach
    void createTables() throws SQLException {
        metaData = connection.getMetaData();
        statement.execute("""
                CREATE SCHEMA my_schema;
                CREATE TABLE my_schema.a_c (id BIGINT NOT NULL, price DECIMAL(9, 2) DEFAULT 1.50) COMMENT 'prices';
                CREATE TABLE my_schema.abc (name VARCHAR);
                CREATE VIEW names AS SELECT name FROM my_schema.abc""");
    }

    @Test
    void patternsAndTypesChooseTables() throws SQLException {
        assertThat(rows(metaData.getSchemas(), "TABLE_SCHEM"))
                .containsExactly("information_schema", "main", "my_schema");
        assertThat(rows(
                        metaData.getTables(null, null, "%", new String[] {"TABLE", "VIEW"}),
                        "TABLE_NAME",
                        "TABLE_TYPE",
                        "REMARKS"))
                .containsExactly("a_c TABLE prices", "abc TABLE null", "names VIEW null");
        assertThat(rows(metaData.getTables(connection.getCatalog(), "my\\_schema", "a\\_c", null), "TABLE_NAME"))
                .containsExactly("a_c");
        assertThat(rows(metaData.getTables(null, null, "A_C", new String[] {"TABLE", "FOREIGN TABLE"})))
                .hasSize(2);
        assertThat(rows(metaData.getTables("elsewhere", null, null, null))).isEmpty();
    }

    @Test
    void columnsAreDescribedEvenBesideABrokenTable() throws SQLException, IOException {
        Files.createDirectories(warehouse.resolve("my_schema/broken/metadata"));
        Files.writeString(warehouse.resolve("my_schema/broken/metadata/v1.metadata.json"), "{");

        ResultSet columns = metaData.getColumns(null, "my_schema", "%", null);
        assertThat(rows(
                        columns,
                        "COLUMN_NAME",
                        "ORDINAL_POSITION",
                        "TYPE_NAME",
                        "COLUMN_SIZE",
                        "IS_NULLABLE",
                        "COLUMN_DEF"))
                .containsExactly(
                        "id 1 BIGINT 19 NO null", "price 2 DECIMAL 9 YES 1.50", "name 1 VARCHAR 2147483647 YES null");
    }

    @Test
    void everyListedTypeWithoutPartsCanBeDeclared() throws SQLException {
        List<String> names = new ArrayList<>(rows(metaData.getTypeInfo(), "TYPE_NAME"));
        names.removeAll(List.of("ARRAY", "MAP", "ROW"));
        for (String name : names) {
            assertThat(row("SELECT CAST(NULL AS " + name + ")").getMetaData().getColumnTypeName(1))
                    .isEqualTo(name);
        }
        assertThat(names).contains("INTEGER", "VARIANT", "TIMESTAMP WITH TIME ZONE");
    }

    @Test
    void functionsComeFromTheRegistry() throws SQLException {
        assertThat(metaData.getStringFunctions().split(",", -1)).contains("UCASE");
        assertThat(rows(metaData.getFunctions(null, null, "date\\_trunc"), "FUNCTION_NAME"))
                .containsExactly("date_trunc");
    }

    @Test
    void everyListingIsWellFormedWithoutFilters() throws Exception {
        for (Method method : DatabaseMetaData.class.getMethods()) {
            if (method.getReturnType() == ResultSet.class) {
                Object[] arguments = Arrays.stream(method.getParameterTypes())
                        .map(Map.of(int.class, 0, boolean.class, false)::get)
                        .toArray();
                ResultSet result = (ResultSet) method.invoke(metaData, arguments);
                assertThat(result.getMetaData().getColumnLabel(1))
                        .as(method.getName())
                        .matches("[A-Z_]+");
                assertThat(rows(result)).doesNotContainNull();
            }
        }
    }

    @Test
    void theBestRowIdentifierIsTheKey() throws SQLException {
        statement.execute(
                "CREATE TABLE keyed (name VARCHAR, id BIGINT) USING hudi TBLPROPERTIES ('primaryKey' = 'id')");
        assertThat(rows(metaData.getBestRowIdentifier(null, "main", "keyed", 0, true), "COLUMN_NAME", "TYPE_NAME"))
                .containsExactly("id BIGINT");
        assertThat(rows(metaData.getBestRowIdentifier(null, "my_schema", "abc", 0, true)))
                .isEmpty();
    }

    @Test
    void aBackslashEscapesOnlyWhatNeedsIt() throws SQLException {
        statement.execute("CREATE TABLE t (ab INT, \"a\\b\" INT)");
        assertThat(rows(metaData.getColumns(null, null, "t", "a\\b"), "ORDINAL_POSITION"))
                .containsExactly("2");
        assertThat(rows(metaData.getColumns(null, null, "t", "a\\\\b"), "ORDINAL_POSITION"))
                .containsExactly("2");
    }

    @Test
    void theUserAndTheConversionsAreThoseOfSql() throws SQLException {
        assertThat(rows("SELECT {fn USER()}")).containsExactly(metaData.getUserName());
        assertThat(metaData.supportsConvert(Types.TIMESTAMP, Types.DATE)).isTrue();
        assertThat(metaData.supportsConvert(Types.DATE, Types.INTEGER)).isFalse();
        assertThat(metaData.supportsConvert(Types.VARCHAR, Types.DATALINK)).isFalse();
    }
}
