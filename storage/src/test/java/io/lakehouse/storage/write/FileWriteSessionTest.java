package io.lakehouse.storage.write;

import static io.lakehouse.storage.error.Failures.assertFails;
import static io.lakehouse.storage.write.Writes.AMOUNT;
import static io.lakehouse.storage.write.Writes.ID;
import static io.lakehouse.storage.write.Writes.PART;
import static io.lakehouse.storage.write.Writes.commit;
import static io.lakehouse.storage.write.Writes.delete;
import static io.lakehouse.storage.write.Writes.insert;
import static io.lakehouse.storage.write.Writes.rows;
import static io.lakehouse.storage.write.Writes.setAmount;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.storage.catalog.Catalog;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.filter.RandomFilters;
import io.lakehouse.storage.io.LocalObjectStore;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.memory.MemoryAccount;
import io.lakehouse.storage.scan.MetadataAggregates;
import io.lakehouse.storage.scan.Scan;
import io.lakehouse.storage.scan.ScanRequest;
import io.lakehouse.storage.scan.Scans;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.TableChange;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.warehouse.Warehouses;
import io.lakehouse.storage.work.WorkContext;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@CsvSource({"3, merge-on-read", "2, merge-on-read", "3, copy-on-write"})
class FileWriteSessionTest {
    private static final TableName NAME = new TableName("main", "t");
    private static final List<List<Object>> INITIAL = rows(1, 2, 3, 101, 102);

    private final Map<String, String> properties;

    /** Hears of every call to the store, before and after it is made. */
    private Consumer<String> storeListener = call -> {};

    private Catalog catalog;

    @TempDir
    Path directory;

    FileWriteSessionTest(String version, String mode) {
        properties = Map.of("format-version", version, "write.delete.mode", mode, "write.update.mode", mode);
    }

    @BeforeEach
    void createTable() {
        catalog = Warehouses.open(directory.toString(), (store, root) -> observed(store));
        commit(catalog.stageCreate(NAME, Writes.partitioned(properties)), session -> insert(session, INITIAL));
    }

    @Test
    void transactionsAgreeWithAModel() {
        Random random = new Random(1);
        RandomFilters filters = new RandomFilters(2);
        List<List<Object>> committed = INITIAL;
        for (int transaction = 0; transaction < 12; transaction++) {
            List<List<Object>> model = new ArrayList<>(committed);
            try (WriteSession session = begin()) {
                for (int statement = 0; statement < 5; statement++) {
                    runRandomStatement(session, model, random, filters);
                    assertThat(Scans.rows(session.snapshot())).containsExactlyInAnyOrderElementsOf(model);
                }
                assertRows(committed);
                if (random.nextInt(4) > 0) {
                    session.commit();
                    committed = model;
                }
            }
            assertRows(committed);
        }
    }

    private static void runRandomStatement(
            WriteSession session, List<List<Object>> model, Random random, RandomFilters filters) {
        if (model.size() < 5 || random.nextInt(3) == 0) {
            List<List<Object>> added = rows(random.ints(12, 0, 200).toArray());
            insert(session, added);
            model.addAll(added);
            return;
        }
        Filter filter = filters.next(Writes.SCHEMA, model, 1);
        List<List<Object>> hit = model.stream()
                .filter(row -> RandomFilters.passes(filter, Writes.SCHEMA, row))
                .toList();
        model.removeAll(hit);
        if (random.nextBoolean()) {
            assertThat(delete(session, filter)).isEqualTo(hit.size());
        } else {
            int amount = random.nextInt(10);
            setAmount(session, filter, amount);
            hit.forEach(row -> model.add(List.of(row.get(0), row.get(1), amount)));
        }
    }

    @Test
    void deletingWholeFilesReadsNone() {
        Writes.stored(directory).stream()
                .filter(file -> file.endsWith(".parquet"))
                .forEach(new LocalObjectStore()::delete);

        commit(
                begin(),
                session -> assertThat(delete(session, Filter.equal(PART, 0))).isEqualTo(3));

        assertThat(Writes.files(table().snapshot())).hasSize(1);
    }

    @Test
    void failedStatementAndSavepointLeaveEarlierOnes() {
        commit(begin(), session -> {
            insert(session, rows(4));
            Runnable undo = session.savepoint();
            delete(session, Filter.TRUE);
            undo.run();
            try (Write write = session.begin(WriteKind.OVERWRITE, WorkContext.serial())) {
                write.deleteWhere(Filter.TRUE);
                write.newWriter().insert(Batch.ofRows(Writes.SCHEMA.types(), rows(5)));
                Batch nullId = Batch.ofRows(Writes.SCHEMA.types(), List.of(Arrays.asList(null, 0, 0)));
                assertFails(
                        ErrorCode.NOT_NULL_VIOLATION,
                        "'id'",
                        () -> write.newWriter().insert(nullId));
            }
        });

        assertRows(rows(1, 2, 3, 4, 101, 102));
        assertThat(Writes.stored(directory))
                .filteredOn(file -> file.endsWith(".parquet"))
                .hasSize(3);
    }

    @Test
    void rollbackAndWritesOfNothingLeaveNoFile() {
        List<String> before = Writes.stored(directory);
        try (WriteSession session = begin()) {
            setAmount(session, Filter.equal(ID, 1), 5);
        }
        commit(begin(), session -> delete(session, Filter.equal(ID, 50)));

        assertThat(Writes.stored(directory)).isEqualTo(before);
    }

    @Test
    void refusesToChangeOneRowTwice() {
        try (WriteSession session = begin();
                Write write = session.begin(WriteKind.MERGE, WorkContext.serial());
                BatchReader reader = Scan.read(
                        new ScanRequest(session.snapshot(), session.snapshot().handleColumns(), Filter.TRUE))) {
            Batch handles = reader.next();
            write.newWriter().delete(handles);

            assertFails(
                    ErrorCode.CARDINALITY_VIOLATION,
                    "main.t",
                    () -> write.newWriter().delete(handles.flatten()));
        }
    }

    @Test
    void writersOfDifferentFilesBothSucceed() {
        WriteSession first = begin();
        WriteSession appender = begin();
        setAmount(first, Filter.equal(ID, 1), 7);
        insert(appender, rows(1));
        commit(begin(), session -> delete(session, Filter.equal(ID, 101)));
        first.commit();
        appender.commit();

        assertRows(List.of(List.of(1, 0, 7), List.of(1, 0, 0), List.of(2, 0, 0), List.of(3, 0, 0), List.of(102, 1, 0)));
    }

    @ParameterizedTest
    @EnumSource(Isolation.class)
    void writersOfOneRowConflict(Isolation isolation) {
        WriteSession loser = table().openSession(Table.MAIN_BRANCH, isolation);
        setAmount(loser, Filter.equal(ID, 1), 7);
        commit(begin(), session -> delete(session, Filter.equal(ID, 1)));

        assertFails(ErrorCode.COMMIT_CONFLICT, "concurrent", loser::commit);
        assertRows(rows(2, 3, 101, 102));
    }

    @Test
    void onlySerializableWritersConflictOnWhatTheyRead() {
        WriteSession serializable = begin();
        WriteSession snapshot = table().openSession(Table.MAIN_BRANCH, Isolation.SNAPSHOT);
        for (WriteSession session : List.of(serializable, snapshot)) {
            assertThat(MetadataAggregates.count(session.snapshot(), Filter.equal(AMOUNT, 9)))
                    .hasValue(0);
            insert(session, rows(4));
        }
        commit(begin(), session -> insert(session, List.of(List.of(200, 2, 9))));

        assertFails(ErrorCode.COMMIT_CONFLICT, "might have read", serializable::commit);
        snapshot.commit();
        assertThat(Scans.rows(table().snapshot())).containsOnlyOnceElementsOf(rows(4));
    }

    @Test
    void insertConflictsWithANewTableOfTheSameName() {
        WriteSession stale = begin();
        insert(stale, rows(4));
        catalog.dropTable(NAME);
        commit(catalog.stageCreate(NAME, Writes.partitioned(properties)), session -> insert(session, rows(9)));

        assertFails(ErrorCode.COMMIT_CONFLICT, "main.t", stale::commit);
        assertRows(rows(9));
    }

    @Test
    void racingIncrementsAreNeitherLostNorDoubled() {
        WorkContext threads =
                new WorkContext(MemoryAccount.unlimited(), directory, task -> new Thread(task).start(), 4, () -> {});
        threads.forEach(Collections.nCopies(16, Filter.equal(ID, 1)), this::increment);

        assertThat(Scans.rows(table().snapshot())).hasSameSizeAs(INITIAL).contains(List.of(1, 0, 16));
    }

    private void increment(Filter row) {
        while (true) {
            try (WriteSession session = begin()) {
                List<List<Object>> read =
                        Scans.rows(Scan.read(new ScanRequest(session.snapshot(), List.of(AMOUNT), row)));
                setAmount(session, row, (Integer) read.get(0).get(0) + 1);
                session.commit();
                return;
            } catch (LakehouseException e) {
                assertThat(e.code()).isEqualTo(ErrorCode.COMMIT_CONFLICT);
            }
        }
    }

    @Test
    void writesSurviveAnAddedColumnButNoOtherChangeOfColumns() {
        WriteSession early = begin();
        WriteSession late = begin();
        setAmount(early, Filter.equal(ID, 1), 7);
        insert(late, List.of(Arrays.asList(4, 0, null)));
        Field note = Field.of("note", DataType.VARCHAR);
        table().alter(List.of(new TableChange.AddColumn(List.of(), note, new TableChange.First())));
        early.commit();
        table().alter(List.of(new TableChange.SetColumnNullable(List.of(AMOUNT.name()), false)));

        assertFails(ErrorCode.COMMIT_CONFLICT, "changed its columns", late::commit);
        assertThat(Scans.rows(table().snapshot()))
                .hasSameSizeAs(INITIAL)
                .contains(Arrays.asList(null, 1, 0, 7), Arrays.asList(null, 2, 0, 0));
    }

    @Test
    void manySmallStatementsCommitOneFile() {
        commit(begin(), session -> {
            IntStream.range(200, 212).forEach(id -> insert(session, rows(id, id + 50)));
            delete(session, Filter.equal(ID, 200));
        });

        assertThat(Writes.stored(directory))
                .filteredOn(file -> file.contains("/data/"))
                .hasSize(3);
        assertThat(Scans.rows(table().snapshot()))
                .hasSize(INITIAL.size() + 23)
                .containsAll(rows(201, 250, 261))
                .doesNotContainAnyElementsOf(rows(200));
    }

    @Test
    void neverCommitsAFileThatHasVanished() {
        List<String> before = Writes.stored(directory);
        WriteSession session = begin();
        insert(session, rows(4));
        Writes.stored(directory).stream()
                .filter(file -> !before.contains(file))
                .forEach(new LocalObjectStore()::delete);

        assertFails(ErrorCode.COMMIT_CONFLICT, "was deleted", session::commit);
        assertRows(INITIAL);
    }

    @Test
    void lostReplyCommitsExactlyOnce() {
        storeListener = call -> {
            if (call.equals("after putIfAbsent")) {
                throw new LakehouseException(ErrorCode.COMMIT_UNKNOWN, "reply lost");
            }
        };
        commit(begin(), session -> insert(session, rows(4)));

        assertRows(rows(1, 2, 3, 4, 101, 102));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void tableDroppedAtTheLastMomentIsNotWrittenTo(boolean createdAgain) {
        WriteSession stale = begin();
        insert(stale, rows(4));
        storeListener = call -> {
            if (call.equals("before putIfAbsent")) {
                storeListener = later -> {};
                catalog.dropTable(NAME);
                if (createdAgain) {
                    commit(
                            catalog.stageCreate(NAME, Writes.partitioned(properties)),
                            session -> insert(session, rows(9)));
                }
            }
        };

        assertThatThrownBy(stale::commit).isInstanceOf(LakehouseException.class);
        assertThat(catalog.loadTable(NAME).map(table -> Scans.rows(table.snapshot())))
                .isEqualTo(createdAgain ? Optional.of(rows(9)) : Optional.empty());
    }

    @Test
    void failureOfAnyStoreCallLeavesTheOldRowsOrTheNew() {
        int amount = 0;
        for (int failing = 1; ; failing++) {
            AtomicInteger countdown = new AtomicInteger(failing);
            storeListener = call -> {
                if (call.startsWith("before") && countdown.decrementAndGet() == 0) {
                    throw new LakehouseException(ErrorCode.IO, "injected");
                }
            };
            int wanted = failing;
            try {
                commit(begin(), session -> setAmount(session, Filter.equal(ID, 2), wanted));
                amount = wanted;
            } catch (LakehouseException e) {
                assertThat(e).hasMessageContaining("injected");
            }
            storeListener = call -> {};
            assertThat(Scans.rows(table().snapshot())).hasSameSizeAs(INITIAL).contains(List.of(2, 0, amount));
            if (countdown.get() > 0) {
                break;
            }
        }
    }

    private ObjectStore observed(ObjectStore store) {
        return (ObjectStore) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {ObjectStore.class}, (proxy, method, arguments) -> {
                    if (method.getDeclaringClass() == Object.class) {
                        return method.getName().equals("equals")
                                ? proxy == arguments[0]
                                : method.invoke(store, arguments);
                    }
                    storeListener.accept("before " + method.getName());
                    try {
                        Object result = method.invoke(store, arguments);
                        storeListener.accept("after " + method.getName());
                        return result;
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }

    private Table table() {
        return catalog.loadTable(NAME).orElseThrow();
    }

    private WriteSession begin() {
        return table().openSession(Table.MAIN_BRANCH, Isolation.SERIALIZABLE);
    }

    private void assertRows(List<List<Object>> expected) {
        assertThat(Scans.rows(table().snapshot())).containsExactlyInAnyOrderElementsOf(expected);
    }
}
