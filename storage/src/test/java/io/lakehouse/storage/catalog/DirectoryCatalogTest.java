package io.lakehouse.storage.catalog;

import static io.lakehouse.storage.error.Failures.assertFails;
import static io.lakehouse.storage.write.Writes.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.io.ForwardingStore;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.Traffic;
import io.lakehouse.storage.scan.Scans;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.TableDefinition;
import io.lakehouse.storage.table.View;
import io.lakehouse.storage.warehouse.Warehouses;
import io.lakehouse.storage.write.Isolation;
import io.lakehouse.storage.write.WriteSession;
import io.lakehouse.storage.write.Writes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DirectoryCatalogTest {
    private static final TableDefinition DEFINITION = TableDefinition.of(Writes.SCHEMA);
    private static final View VIEW =
            new View("SELECT 1", View.DIALECT, Writes.SCHEMA, "main", Optional.empty(), Map.of());

    private Path root;
    private Catalog catalog;

    @BeforeEach
    void open(@TempDir Path directory) {
        root = directory.resolve("wh");
        catalog = Warehouses.open(root.toString());
    }

    @Test
    void readingWritesNothing() {
        assertThat(catalog.schemas()).containsExactly("main");
        assertThat(catalog.list("MAIN")).isEmpty();
        assertThat(catalog.loadTable(name("t"))).isEmpty();
        assertThat(catalog.emptyTrash(Duration.ZERO)).isEmpty();
        assertThat(root).doesNotExist();
    }

    @Test
    void namesKeepTheirCaseAndMatchWithoutIt() {
        catalog.createSchema("Sales");
        create(new TableName("sales", "Orders"), 1);

        assertThat(catalog.find(new TableName("SALES", "orders")))
                .contains(new Catalog.Entry(new TableName("Sales", "Orders"), false));
        assertFails(ErrorCode.ALREADY_EXISTS, "Sales.Orders", () -> create(new TableName("Sales", "ORDERS"), 2));
        assertFails(ErrorCode.ALREADY_EXISTS, "sales", () -> catalog.createSchema("sales"));
        assertFails(ErrorCode.SCHEMA_NOT_FOUND, "Did you mean 'Sales'", () -> catalog.list("sale"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "..", ".trash", "a/b", "../main/t", "a\\b", "a\nb"})
    void namesStayInsideTheirDirectory(String unsafe) {
        create(name("t"), 1);

        assertThat(catalog.find(name(unsafe))).isEmpty();
        assertFails(ErrorCode.INVALID_STATEMENT, "name of a directory", () -> create(name(unsafe), 1));
        assertFails(ErrorCode.INVALID_STATEMENT, "name of a directory", () -> catalog.createSchema(unsafe));
    }

    @Test
    void tablesAtOrUnderTheRootAppearInMain() {
        create(name("t"), 1);
        Catalog above = Warehouses.open(root.resolve("main").toUri().toString());
        Catalog at = Warehouses.open(root.resolve("main/t").toString());

        for (Catalog other : List.of(above, at)) {
            assertThat(other.schemas()).containsExactly("main");
            assertThat(Scans.rows(other.loadTable(name("T")).orElseThrow().snapshot()))
                    .isEqualTo(rows(1));
        }
        assertFails(ErrorCode.READ_ONLY, "root", () -> at.purgeTable(name("t")));
        assertFails(ErrorCode.INVALID_STATEMENT, "itself a table", () -> at.stageCreate(name("u"), DEFINITION));
        above.dropTable(name("t"));
        above.undropTable(name("t"));
        assertThat(read(name("t"))).isEqualTo(rows(1));
    }

    @Test
    void stagedTableExistsOnlyOnceCommitted() {
        WriteSession loser = catalog.stageCreate(name("t"), DEFINITION);
        Writes.insert(loser, rows(1));
        assertThat(catalog.list("main")).isEmpty();
        create(name("t"), 2);

        assertFails(ErrorCode.ALREADY_EXISTS, "main.t", loser::commit);
        assertThat(read(name("t"))).isEqualTo(rows(2));
        Writes.commit(catalog.stageCreateOrReplace(name("t"), DEFINITION), session -> Writes.insert(session, rows(3)));
        assertThat(read(name("t"))).isEqualTo(rows(3));
    }

    @Test
    void undropBringsBackTheLastTableDropped() {
        create(name("t"), 1);
        catalog.dropTable(name("t"));
        create(name("t"), 2);
        assertFails(ErrorCode.ALREADY_EXISTS, "main.t", () -> catalog.undropTable(name("t")));
        catalog.dropTable(name("t"));
        catalog.undropTable(name("T"));

        assertThat(read(name("t"))).isEqualTo(rows(2));
        assertThat(catalog.emptyTrash(Duration.ofDays(1))).isEmpty();
        assertThat(catalog.emptyTrash(Duration.ZERO)).hasSize(1);
        catalog.purgeTable(name("t"));
        assertFails(ErrorCode.TABLE_NOT_FOUND, "trash", () -> catalog.undropTable(name("t")));
        assertThat(Writes.stored(root)).isEmpty();
    }

    @Test
    void renamedTableIsWritable() {
        catalog.createSchema("other");
        create(name("t"), 1);
        create(name("taken"), 9);
        assertFails(ErrorCode.ALREADY_EXISTS, "taken", () -> catalog.renameTable(name("t"), name("TAKEN")));
        catalog.renameTable(name("t"), name("T"));
        TableName target = new TableName("other", "u");
        catalog.renameTable(name("T"), target);
        WriteSession session =
                catalog.loadTable(target).orElseThrow().openSession(Table.MAIN_BRANCH, Isolation.SNAPSHOT);
        Writes.commit(session, open -> Writes.insert(open, rows(2)));

        assertThat(read(target)).containsExactlyInAnyOrderElementsOf(rows(1, 2));
        assertThat(catalog.find(name("t"))).isEmpty();
    }

    @Test
    void otherPeoplesFilesAreNeitherAdoptedNorDeleted() throws IOException {
        Path notes = Files.createDirectories(root.resolve("docs/t")).resolve("notes.txt");
        Files.writeString(notes, "mine");

        assertFails(ErrorCode.INVALID_STATEMENT, "other files", () -> create(new TableName("docs", "t"), 1));
        assertFails(ErrorCode.INVALID_STATEMENT, "not empty", () -> catalog.dropSchema("docs"));
        Files.delete(notes);
        catalog.dropSchema("docs");
        assertThat(catalog.schemas()).containsExactly("main");
    }

    @Test
    void onlyOurOwnDataFilesAreTakenForThoseOfAFailedCreation() throws IOException {
        Path data = Files.createDirectories(root.resolve("main/t/data/part=1"));
        Files.createFile(data.resolve(UUID.randomUUID() + ".parquet"));
        Path ofSpark = Files.createFile(data.resolve("00000-0-" + UUID.randomUUID() + "-00001.parquet"));

        assertFails(ErrorCode.INVALID_STATEMENT, "other files", () -> create(name("t"), 1));
        Files.delete(ofSpark);
        create(name("t"), 1);
        assertThat(catalog.find(name("t"))).isPresent();
    }

    @Test
    void viewsShareNamesWithTables() {
        create(name("t"), 1);
        catalog.createView(name("v"), VIEW);

        assertThat(catalog.list("main"))
                .containsExactly(new Catalog.Entry(name("t"), false), new Catalog.Entry(name("v"), true));
        assertFails(ErrorCode.ALREADY_EXISTS, "Table", () -> catalog.createOrReplaceView(name("t"), VIEW));
        assertFails(ErrorCode.INVALID_STATEMENT, "DROP VIEW", () -> catalog.dropTable(name("v")));
        assertFails(ErrorCode.INVALID_STATEMENT, "DROP TABLE", () -> catalog.dropView(name("t")));
        catalog.renameTable(name("v"), name("w"));
        assertThat(catalog.loadView(name("w")).map(View::sql)).contains(VIEW.sql());
        catalog.dropView(name("w"));
        assertThat(catalog.list("main")).hasSize(1);
    }

    @Test
    void onlyTheDropOfAClonedTableReadsTheOthers() {
        List.of("plain", "cloned", "bystander").forEach(table -> create(name(table), 1));
        catalog.noteClone(catalog.loadTable(name("cloned")).orElseThrow().place());
        Queue<String> touched = new ConcurrentLinkedQueue<>();
        Catalog watched = Warehouses.open(root.toString(), (store, unused) -> new ForwardingStore() {
            @Override
            protected ObjectStore storeFor(String location) {
                touched.add(location);
                return store;
            }

            @Override
            public Executor background() {
                return store.background();
            }

            @Override
            public Traffic traffic() {
                return store.traffic();
            }
        });

        watched.dropTable(name("plain"));
        assertThat(touched).isNotEmpty().noneMatch(location -> location.contains("bystander"));
        watched.dropTable(name("cloned"));
        assertThat(touched).anyMatch(location -> location.contains("bystander"));
    }

    @Test
    void temporaryWarehouseLivesUntilItsLastUserLeaves() {
        Catalog first = Warehouses.open("temp:catalog-test");
        catalog = Warehouses.open("temp:catalog-test");
        create(name("t"), 1);
        Path location = Path.of(first.loadTable(name("t")).orElseThrow().place().location());
        first.close();
        first.close();

        assertThat(read(name("t"))).isEqualTo(rows(1));
        catalog.close();
        assertThat(location).doesNotExist();
        assertFails(ErrorCode.INVALID_OPTION, "empty", () -> Warehouses.open(""));
    }

    private static TableName name(String table) {
        return new TableName("main", table);
    }

    private void create(TableName name, int id) {
        Writes.commit(catalog.stageCreate(name, DEFINITION), session -> Writes.insert(session, rows(id)));
    }

    private List<List<Object>> read(TableName name) {
        return Scans.rows(catalog.loadTable(name).orElseThrow().snapshot());
    }
}
