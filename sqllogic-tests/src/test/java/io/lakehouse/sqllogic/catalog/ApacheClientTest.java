package io.lakehouse.sqllogic.catalog;

import static io.lakehouse.sqllogic.catalog.Checks.run;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.sqllogic.catalog.Deployment.Kind;
import io.lakehouse.sqllogic.write.Client;
import io.lakehouse.testing.catalog.ApacheCatalogs;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.catalog.ViewCatalog;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.view.View;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Apache's Java client and Lakehouse take turns through one catalog. */
class ApacheClientTest {
    private static final Namespace NESTED = Namespace.of("sales", "eu");
    private static final Schema COLUMNS = new Schema(Types.NestedField.optional(1, "id", Types.IntegerType.get()));

    @TempDir
    Path directory;

    @Test
    void throughRest() throws SQLException, IOException {
        try (Deployment catalog = Deployment.start(Kind.REST, directory)) {
            takeTurns(catalog, ApacheCatalogs.rest(catalog.url().replaceAll("^jdbc:lakehouse:|\\?.*", "")));
        }
    }

    /** Lakehouse creates the catalog's tables, and Apache must accept them. */
    @Test
    void throughJdbc() throws SQLException, IOException {
        try (Deployment catalog = Deployment.start(Kind.JDBC, directory)) {
            Checks.runElsewhere(catalog.url(), "CREATE SCHEMA first");
            String database = "jdbc:sqlite:" + directory.resolve("catalog.db");
            takeTurns(
                    catalog,
                    ApacheCatalogs.jdbc(
                            "lakehouse", database, catalog.warehouse().toString(), "V1"));
        }
    }

    private static <C extends Catalog & SupportsNamespaces & Closeable> void takeTurns(Deployment catalog, C apache)
            throws SQLException, IOException {
        try (apache;
                Client client = catalog.connect()) {
            apache.createNamespace(NESTED);
            append(apache.createTable(TableIdentifier.of(NESTED, "theirs"), COLUMNS), 1, 2);
            ((ViewCatalog) apache)
                    .buildView(TableIdentifier.of(NESTED, "their_view"))
                    .withSchema(COLUMNS)
                    .withDefaultNamespace(NESTED)
                    .withQuery("spark", "SELECT id FROM theirs")
                    .create();
            run(
                    client,
                    "USE sales.eu",
                    "CREATE TABLE ours AS SELECT id * 10 id FROM theirs",
                    "CREATE VIEW our_view AS SELECT 1 id");
            run(client, "BEGIN", "DELETE FROM theirs WHERE id = 1", "UPDATE ours SET id = 11 WHERE id = 10", "COMMIT");
            run(
                    client,
                    "ALTER TABLE ours ADD COLUMN note VARCHAR",
                    "CREATE OR REPLACE VIEW our_view AS SELECT id FROM ours");

            assertThat(client.rows("SHOW CREATE VIEW their_view").toString()).contains("SELECT id FROM theirs");

            Table ours = apache.loadTable(TableIdentifier.of(NESTED, "ours"));
            assertThat(ids(ours)).containsExactlyInAnyOrder(11, 20);
            assertThat(ours.schema().findField("note")).isNotNull();
            assertThat(ids(apache.loadTable(TableIdentifier.of(NESTED, "theirs"))))
                    .containsExactly(2);
            View view = ((ViewCatalog) apache).loadView(TableIdentifier.of(NESTED, "our_view"));
            assertThat(view.sqlFor("lakehouse").sql()).isEqualTo("SELECT id FROM ours");
            assertThat(view.currentVersion().defaultNamespace()).isEqualTo(NESTED);
            assertThat(apache.listTables(NESTED)).hasSize(2);

            append(ours, 30);
            assertThat(client.rows("SELECT id FROM our_view ORDER BY id")).containsExactly("11", "20", "30");

            // Apache puts a new table in the directory of the one that was dropped under its name.
            client.execute("DROP TABLE theirs");
            List<Path> ofDropped = catalog.files("");
            append(apache.createTable(TableIdentifier.of(NESTED, "theirs"), COLUMNS), 7);
            run(client, "SET vacuum_retention_check = false", "VACUUM theirs RETAIN 0 HOURS");
            assertThat(catalog.files("")).containsAll(ofDropped);
        }
    }

    private static void append(Table table, int... ids) throws IOException {
        String file = table.locationProvider()
                .newDataLocation(
                        FileFormat.PARQUET.addExtension(UUID.randomUUID().toString()));
        DataWriter<Record> writer = Parquet.writeData(table.io().newOutputFile(file))
                .schema(table.schema())
                .createWriterFunc(GenericParquetWriter::create)
                .withSpec(PartitionSpec.unpartitioned())
                .build();
        try (writer) {
            IntStream.of(ids)
                    .forEach(id ->
                            writer.write(GenericRecord.create(table.schema()).copy("id", id)));
        }
        table.newAppend().appendFile(writer.toDataFile()).commit();
    }

    private static List<Object> ids(Table table) throws IOException {
        List<Object> ids = new ArrayList<>();
        try (CloseableIterable<Record> rows = IcebergGenerics.read(table).build()) {
            rows.forEach(row -> ids.add(row.getField("id")));
        }
        return ids;
    }
}
