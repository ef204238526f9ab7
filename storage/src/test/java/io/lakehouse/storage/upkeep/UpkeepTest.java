package io.lakehouse.storage.upkeep;

import static io.lakehouse.storage.error.Failures.assertFails;
import static io.lakehouse.storage.write.Writes.AMOUNT;
import static io.lakehouse.storage.write.Writes.ID;
import static io.lakehouse.storage.write.Writes.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.catalog.Catalog;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.commit.ManualEnvironment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.scan.Scan;
import io.lakehouse.storage.scan.ScanRequest;
import io.lakehouse.storage.scan.Scans;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.snapshot.SortField;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.TableChange;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.warehouse.Warehouses;
import io.lakehouse.storage.work.WorkContext;
import io.lakehouse.storage.write.Clustering;
import io.lakehouse.storage.write.Compaction;
import io.lakehouse.storage.write.Isolation;
import io.lakehouse.storage.write.WriteSession;
import io.lakehouse.storage.write.Writes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UpkeepTest {
    private static final TableName NAME = new TableName("main", "t");
    private static final Clustering BIN_PACK = new Clustering.AsWritten();

    private final ManualEnvironment environment = new ManualEnvironment(Instant.now());
    private Catalog catalog;

    @TempDir
    Path directory;

    @BeforeEach
    void createTable() {
        catalog = Warehouses.open(directory.toString());
        Writes.commit(
                catalog.stageCreate(NAME, Writes.partitioned(Map.of())),
                session -> Writes.insert(session, rows(1, 2, 101)));
        commit(session -> Writes.insert(session, rows(3, 4, 102, 200)));
        commit(session -> Writes.delete(session, Filter.equal(ID, 2)));
    }

    @Test
    void optimizeMergesFilesFoldsDeletesAndKeepsHiddenLineage() {
        List<List<Object>> before = rowsWithLineage();

        assertThat(optimize(Filter.equal(Writes.PART, 1), BIN_PACK).filesRemoved())
                .isEqualTo(2);
        assertThat(optimize(Filter.TRUE, BIN_PACK).filesRemoved()).isEqualTo(2);
        assertThat(optimize(Filter.TRUE, BIN_PACK)).isEqualTo(new Compaction(0, 0, 0, 0));
        assertThat(Writes.files(table().snapshot()))
                .hasSize(3)
                .allMatch(file -> file.deletes().isEmpty());
        assertThat(rowsWithLineage()).containsExactlyInAnyOrderElementsOf(before);
    }

    @Test
    void optimizeMovesRowsIntoThePresentPartitioning() {
        table().alter(List.of(new TableChange.DropPartitionField(PartitionField.identity("part"))));
        optimize(
                Filter.TRUE,
                new Clustering.Sorted(List.of(new SortField(PartitionField.identity("ID"), false, false))));

        assertThat(Scans.rows(table().snapshot())).isEqualTo(rows(200, 102, 101, 4, 3, 1));
    }

    @Test
    void zOrderKeepsBothColumnsClustered() {
        List<List<Object>> grid = IntStream.range(0, 64)
                .mapToObj(cell -> List.<Object>of(cell / 8, 9, cell % 8))
                .toList();
        commit(session -> {
            Writes.delete(session, Filter.TRUE);
            Writes.insert(session, grid);
        });
        optimize(Filter.TRUE, new Clustering.ZOrdered(List.of(List.of(ID.name()), List.of(AMOUNT.name()))));

        List<List<Object>> rows = Scans.rows(table().snapshot());
        assertThat(rows).containsExactlyInAnyOrderElementsOf(grid);
        assertThat(rows.subList(0, 16)).allMatch(row -> (Integer) row.get(0) < 4 && (Integer) row.get(2) < 4);
        assertFails(
                ErrorCode.COLUMN_NOT_FOUND,
                "Did you mean 'amount'",
                () -> optimize(Filter.TRUE, new Clustering.ZOrdered(List.of(List.of("amout")))));
    }

    @Test
    void optimizeNeverRevivesARowDeletedMeanwhile() {
        Table stale = table();
        commit(session -> Writes.delete(session, Filter.equal(ID, 3)));

        assertFails(
                ErrorCode.COMMIT_CONFLICT,
                "concurrent",
                () -> Optimize.run(stale, Table.MAIN_BRANCH, Filter.TRUE, BIN_PACK, WorkContext.serial()));
        assertThat(Scans.rows(table().snapshot())).containsExactlyInAnyOrderElementsOf(rows(1, 4, 101, 102, 200));
    }

    @Test
    void vacuumDeletesWhatItsDryRunListsAndNoLiveFile() {
        optimize(Filter.TRUE, BIN_PACK);
        assertThat(vacuum(Vacuum.DEFAULT_RETENTION, false)).isEmpty();
        environment.advance(Duration.ofDays(8));
        List<String> before = Writes.stored(directory);
        List<String> listed = vacuum(Vacuum.DEFAULT_RETENTION, true);
        assertThat(Writes.stored(directory)).isEqualTo(before);

        assertThat(vacuum(Vacuum.DEFAULT_RETENTION, false)).isEqualTo(listed);
        assertThat(Writes.stored(directory))
                .doesNotContainAnyElementsOf(listed)
                .filteredOn(file -> file.contains("/data/"))
                .hasSize(3);
        assertThat(Scans.rows(table().snapshot())).containsExactlyInAnyOrderElementsOf(rows(1, 3, 4, 101, 102, 200));
    }

    @Test
    void orphansGoOnlyWhenOldAndInsideTheTable() throws IOException {
        Path orphan = Files.createFile(directory.resolve("main/t/data/orphan.parquet"));
        Path outside = Files.createFile(
                Files.createDirectories(directory.resolve("main/t2")).resolve("x.parquet"));
        Files.createSymbolicLink(directory.resolve("main/t/data/link"), outside.getParent());

        environment.advance(Duration.ofDays(2));
        vacuum(Vacuum.MIN_RETENTION, false);
        assertThat(orphan).exists();
        environment.advance(Duration.ofDays(2));
        vacuum(Vacuum.MIN_RETENTION, false);
        assertThat(orphan).doesNotExist();
        assertThat(outside).exists();
    }

    @Test
    void vacuumRefusesWhatIsUnsafe() throws IOException {
        assertFails(ErrorCode.INVALID_ARGUMENT, "24 hours", () -> vacuum(Duration.ofHours(23), false));

        Files.createFile(
                Files.createDirectories(directory.resolve("main/t/_delta_log")).resolve("0.json"));
        assertFails(ErrorCode.UNSUPPORTED, "more than one table", () -> vacuum(Vacuum.DEFAULT_RETENTION, false));
    }

    private List<List<Object>> rowsWithLineage() {
        Snapshot snapshot = table().snapshot();
        List<Field> columns = new ArrayList<>(snapshot.schema().fields());
        Schema hidden = new Schema(snapshot.hiddenColumns());
        Stream.of("_row_id", "_last_updated_sequence_number")
                .forEach(name -> columns.add(hidden.field(hidden.indexOf(name))));
        return Scans.rows(Scan.read(new ScanRequest(snapshot, columns, Filter.TRUE)));
    }

    private Compaction optimize(Filter filter, Clustering clustering) {
        return Optimize.run(table(), Table.MAIN_BRANCH, filter, clustering, WorkContext.serial());
    }

    private List<String> vacuum(Duration retention, boolean dryRun) {
        return Vacuum.run(table(), new Vacuum.Options(retention, dryRun, true), environment).files().stream()
                .map(StoredObject::location)
                .toList();
    }

    private void commit(Consumer<WriteSession> statements) {
        Writes.commit(table().openSession(Table.MAIN_BRANCH, Isolation.SERIALIZABLE), statements);
    }

    private Table table() {
        return catalog.loadTable(NAME).orElseThrow();
    }
}
