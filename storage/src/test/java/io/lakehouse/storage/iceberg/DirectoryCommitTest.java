package io.lakehouse.storage.iceberg;

import static io.lakehouse.storage.error.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.io.LocalObjectStore;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.table.TableChange;
import io.lakehouse.storage.table.TableDefinition;
import io.lakehouse.storage.write.Isolation;
import io.lakehouse.storage.write.WriteSession;
import io.lakehouse.storage.write.Writes;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DirectoryCommitTest {
    private final ObjectStore disk = new LocalObjectStore();

    @TempDir
    Path directory;

    private TestTable table;

    @BeforeEach
    void createTable() {
        table = new TestTable(directory).create();
        table.insert(1);
    }

    /** The same table, through a store whose atomic step is in the hands of the test. */
    private TestTable publishingBy(Function<BooleanSupplier, Boolean> putIfAbsent) {
        Object store = Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {ObjectStore.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("putIfAbsent")) {
                        return putIfAbsent.apply(() -> disk.putIfAbsent((String) arguments[0], (byte[]) arguments[1]));
                    }
                    try {
                        return method.invoke(disk, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
        return new TestTable(directory, (ObjectStore) store);
    }

    /** Does something else in place of the first try. */
    private TestTable firstTry(Function<BooleanSupplier, Boolean> instead) {
        AtomicBoolean first = new AtomicBoolean(true);
        return publishingBy(put -> first.getAndSet(false) ? instead.apply(put) : put.getAsBoolean());
    }

    private static LakehouseException noReply() {
        return new LakehouseException(ErrorCode.COMMIT_UNKNOWN, "no reply");
    }

    @Test
    void aLostRaceIsRetriedWithTheSameDataFileAndFreshNumbers() {
        firstTry(put -> {
                    table.insert(2);
                    return put.getAsBoolean();
                })
                .insert(3);
        assertThat(table.lineage()).containsExactly(List.of(1, 0L, 1L), List.of(2, 1L, 2L), List.of(3, 2L, 3L));
        assertThat(Writes.stored(directory))
                .filteredOn(file -> !file.endsWith(".json"))
                .hasSize(3 * 3 + 1);
    }

    @ParameterizedTest
    @CsvSource({"true, true", "true, false", "false, true", "false, false"})
    void aLostReplyNeitherLosesNorDoublesTheCommit(boolean arrived, boolean rivalFollows) {
        firstTry(put -> {
                    assertThat(!arrived || put.getAsBoolean()).isTrue();
                    if (rivalFollows) {
                        table.set("k", "v");
                    }
                    throw noReply();
                })
                .insert(2);
        assertThat(table.ids()).containsExactly(1, 2);
    }

    @Test
    void anOutcomeThatStaysUnknownDeletesNothing() {
        List<BooleanSupplier> inFlight = new ArrayList<>();
        TestTable cutOff = publishingBy(put -> {
            inFlight.add(put);
            throw noReply();
        });
        assertFails(ErrorCode.COMMIT_UNKNOWN, "may or may not", () -> cutOff.insert(2));
        assertThat(inFlight.get(0).getAsBoolean()).isTrue();
        table.assertBothRead(1, 2);
    }

    @Test
    void aRefusedCommitLeavesNoFile() {
        List<String> before = Writes.stored(directory);
        TestTable full = publishingBy(put -> {
            throw new LakehouseException(ErrorCode.IO, "disk full");
        });
        assertFails(ErrorCode.IO, "disk full", () -> full.setAmount(1, 5));
        assertThat(Writes.stored(directory)).containsExactlyInAnyOrderElementsOf(before);
    }

    @Test
    void aNewTableKeepsOnlyTheMetadataFilesOfItsLog() {
        table.set("write.metadata.previous-versions-max", "2");
        IntStream.of(2, 3, 4, 5).forEach(table::insert);
        assertThat(Writes.stored(directory))
                .filteredOn(file -> file.toString().endsWith(".metadata.json"))
                .hasSize(3);
        table.assertBothRead(1, 2, 3, 4, 5);
    }

    @Test
    void aSlowWriterDoesNotWinANumberThatWasVacated() {
        table.set("write.metadata.previous-versions-max", "1");
        firstTry(put -> {
                    IntStream.of(2, 3, 4).forEach(table::insert);
                    assertThat(put.getAsBoolean()).isTrue();
                    return true;
                })
                .insert(5);
        table.assertBothRead(1, 2, 3, 4, 5);
    }

    @Test
    void aCommitChecksThatTheTableIsStillTheOneItRead() {
        WriteSession session = table.session();
        disk.deleteDirectory(table.location());
        table.create().insert(7);
        Writes.insert(session, Writes.rows(2));
        assertFails(ErrorCode.COMMIT_CONFLICT, "another table", session::commit);
        assertThat(table.ids()).containsExactly(7);
    }

    @Test
    void aReplacementMadeFromTheTableDoesNotDropALaterCommit() {
        TableDefinition definition = Writes.partitioned(Map.of());
        WriteSession derived = table.load().stageReplace(definition, Isolation.SERIALIZABLE);
        WriteSession unrelated = table.load().stageReplace(definition, Isolation.SNAPSHOT);
        table.insert(2);
        assertFails(ErrorCode.COMMIT_CONFLICT, "changed the rows", derived::commit);
        unrelated.commit();
        table.assertBothRead();
    }

    @Test
    void onlyOneCreationWins() {
        TestTable fresh = new TestTable(directory.resolve("fresh"));
        WriteSession late = fresh.stageCreate(Writes.partitioned(Map.of()));
        fresh.create();
        assertFails(ErrorCode.ALREADY_EXISTS, "main.t", late::commit);
    }

    @Test
    void aPendingDeleteFollowsAnUpgradeOrANewSpec() {
        TestTable old = new TestTable(directory.resolve("old")).create(2, "merge-on-read");
        old.insert(1, 2);
        WriteSession session = old.session();
        Writes.setAmount(session, Filter.equal(Writes.ID, 1), 5);
        old.set("format-version", "3");
        old.alter(new TableChange.DropPartitionField(PartitionField.identity(Writes.PART.name())));
        session.commit();
        assertThat(old.inspect("files", "file_format")).contains("PUFFIN");
        old.assertBothRead(1, 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "99", "", "junk", "../../x", "2\n"})
    void theHintIsOnlyAHint(String hint) throws IOException {
        Files.writeString(table.metadataFile("version-hint.text"), hint);
        table.insert(2);
        assertThat(table.ids()).containsExactly(1, 2);
        assertThat(table.metadataFile("version-hint.text")).hasContent("3");
    }

    @Test
    void aTableThatACatalogTookOverIsNeitherWrittenNorVacuumed() throws IOException {
        Files.copy(
                table.metadataFile("v2.metadata.json"),
                table.metadataFile("00000-" + UUID.randomUUID() + ".metadata.json"));
        assertFails(ErrorCode.READ_ONLY, "catalog owns it", table::vacuum);
        Files.delete(table.metadataFile("version-hint.text"));
        assertThat(table.ids()).containsExactly(1);
        assertFails(ErrorCode.READ_ONLY, "catalog owns it", () -> table.insert(2));
    }
}
