package io.lakehouse.sqllogic.catalog;

import static io.lakehouse.sqllogic.catalog.Checks.fails;
import static io.lakehouse.sqllogic.catalog.Checks.run;
import static io.lakehouse.sqllogic.catalog.Checks.runElsewhere;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.sqllogic.write.Client;
import io.lakehouse.testing.catalog.GlueServer;
import io.lakehouse.testing.catalog.Signatures;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is special to Glue, against a stand-in. */
class GlueCatalogTest {
    @TempDir
    Path directory;

    private final GlueServer glue = new GlueServer();
    private String url;
    private Client client;

    @BeforeEach
    void connect() throws SQLException {
        url = "jdbc:lakehouse:" + directory.resolve("warehouse") + "?" + glue.urlOptions();
        client = new Client(url);
        glue.call(
                "CreateDatabase",
                "{\"DatabaseInput\": {\"Name\": \"main\", \"LocationUri\": \"" + directory + "/own/\"}}");
    }

    @AfterEach
    void stop() throws SQLException {
        client.close();
        glue.close();
    }

    private void put(String operation, String definition) {
        assertThat(glue.call(operation, "{\"DatabaseName\": \"main\", \"TableInput\": " + definition + "}")
                        .status())
                .isEqualTo(200);
    }

    private ObjectNode entry(String name) throws IOException {
        String reply = glue.call("GetTable", "{\"DatabaseName\": \"main\", \"Name\": \"" + name + "\"}")
                .body();
        return (ObjectNode) new ObjectMapper().readTree(reply).get("Table");
    }

    @Test
    void aCommitKeepsWhatOthersPutInTheEntry() throws SQLException, IOException {
        client.execute("CREATE TABLE t (id INT NOT NULL, m MAP<VARCHAR, ARRAY<DECIMAL(5,2)>>)");
        ObjectNode before =
                entry("t").put("Owner", "finance").without(List.of("DatabaseName", "VersionId", "CreateTime"));
        before.withObjectProperty("Parameters").put("team", "billing");
        put("UpdateTable", before.toString());
        client.execute("INSERT INTO t VALUES (1, NULL)");
        ObjectNode after = entry("t");
        assertThat(List.of(
                        "/Owner",
                        "/Parameters/team",
                        "/Parameters/table_type",
                        "/StorageDescriptor/Location",
                        "/StorageDescriptor/Columns/1/Type"))
                .map(member -> after.at(member).asText())
                .containsExactly(
                        "finance", "billing", "ICEBERG", directory + "/own/t", "map<string,array<decimal(5,2)>>");
        assertThat(after.at("/Parameters/previous_metadata_location").asText())
                .isEqualTo(before.at("/Parameters/metadata_location").asText());
    }

    @Test
    void deltaAndHudiTablesAreFoundByTheirLocation() throws SQLException {
        runElsewhere(
                "jdbc:lakehouse:" + directory.resolve("lake"),
                "CREATE TABLE d USING delta AS SELECT 1 id",
                "CREATE TABLE h USING hudi TBLPROPERTIES ('primaryKey'='id') AS SELECT 2 id");
        put("CreateTable", """
                {"Name": "d", "Parameters": {"spark.sql.sources.provider": "DELTA"}, "StorageDescriptor": {
                  "Location": "/nowhere/d-__PLACEHOLDER__", "SerdeInfo": {"Parameters": {"path": "@/lake/main/d/"}}}}
                """.replace("@", directory.toString()));
        put("CreateTable", """
                {"Name": "h", "StorageDescriptor": {
                  "Location": "@/lake/main/h", "InputFormat": "org.apache.hudi.hadoop.HoodieParquetInputFormat"}}
                """.replace("@", directory.toString()));
        put("CreateTable", "{\"Name\": \"hive\", \"StorageDescriptor\": {\"Location\": \"/nowhere\"}}");
        run(client, "INSERT INTO d SELECT id FROM h", "ALTER TABLE d RENAME TO e", "UPDATE e SET id = id * 10");
        assertThat(client.number("SELECT sum(id) FROM e")).isEqualTo(30);
        assertThat(client.rows("SHOW TABLES")).hasSize(2);
        fails("0A000", "not an Iceberg, Delta or Hudi table", () -> client.execute("DROP TABLE hive"));
    }

    @Test
    void deltaTablesAreCreatedDroppedAndRegistered() throws SQLException, IOException {
        run(client, "CREATE TABLE d USING delta AS SELECT 1 id", "DROP TABLE d");
        client.execute("CREATE TABLE again LOCATION '" + directory + "/own/d'");
        assertThat(entry("again").at("/Parameters/table_type").asText()).isEqualTo("delta");
        assertThat(client.rows("SELECT id FROM again")).containsExactly("1");
        client.execute("DROP TABLE again PURGE");
        assertThat(directory.resolve("own/d")).doesNotExist();
    }

    @Test
    void aSchemaWithTablesThatAreNotListedIsNotDropped() throws SQLException {
        client.execute("CREATE SCHEMA s");
        glue.call("CreateTable", "{\"DatabaseName\": \"s\", \"TableInput\": {\"Name\": \"hive\"}}");
        fails("42000", "it holds s.hive", () -> client.execute("DROP SCHEMA s CASCADE"));
    }

    @Test
    void aCommitDuringARenameIsKept() throws SQLException {
        client.execute("CREATE TABLE t AS SELECT 1 id");
        glue.faults().inject("AWSGlue.CreateTable", 1, create -> {
            runElsewhere(url, "INSERT INTO t VALUES (2)");
            return create.handle();
        });
        client.execute("ALTER TABLE t RENAME TO u");
        assertThat(client.number("SELECT sum(id) FROM u")).isEqualTo(3);
        assertThat(client.rows("SHOW TABLES")).hasSize(1);
    }

    @Test
    void aWrongKeyAndADeadEndpointAreToldApart() throws IOException {
        assertThat(fails("28000", "did not accept", () -> new Client(url.replace(Signatures.SECRET, "hunter2"))))
                .doesNotContain("hunter2");
        String dead = Checks.deadAddress();
        fails("08001", "cannot be reached", () -> new Client(url + "&glue.endpoint=" + dead));
        fails("22023", "needs catalog=glue", () -> new Client(url.replace("catalog=glue&", "")));
    }
}
