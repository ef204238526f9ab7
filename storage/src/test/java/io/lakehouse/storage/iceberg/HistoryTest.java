package io.lakehouse.storage.iceberg;

import static io.lakehouse.storage.error.Failures.assertFails;
import static io.lakehouse.storage.table.TableChange.RefKind.BRANCH;
import static io.lakehouse.storage.table.TableChange.RefKind.TAG;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.table.Expiry;
import io.lakehouse.storage.table.TableChange;
import io.lakehouse.storage.table.Version;
import io.lakehouse.storage.type.Values;
import io.lakehouse.storage.upkeep.Vacuum;
import io.lakehouse.storage.write.Isolation;
import io.lakehouse.storage.write.WriteSession;
import io.lakehouse.storage.write.Writes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HistoryTest {
    @TempDir
    Path directory;

    private TestTable table;

    @BeforeEach
    void createTable() {
        table = new TestTable(directory).create();
    }

    private void createRef(TableChange.RefKind kind, String name) {
        table.alter(
                new TableChange.CreateRef(kind, name, Optional.empty(), TableChange.IfExists.FAIL, Optional.empty()));
    }

    private void insertOn(String branch, int... ids) {
        Writes.commit(
                table.load().openSession(branch, Isolation.SERIALIZABLE),
                session -> Writes.insert(session, Writes.rows(ids)));
    }

    private Instant anHourLater() {
        table.environment.advance(Duration.ofMinutes(30));
        Instant between = table.environment.now();
        table.environment.advance(Duration.ofMinutes(30));
        return between;
    }

    @Test
    void branchesAreWrittenApartAndFastForwarded() {
        table.insert(1);
        createRef(BRANCH, "audit");
        createRef(TAG, "first");
        insertOn("audit", 2);
        assertThat(table.ids()).containsExactly(1);
        assertFails(ErrorCode.READ_ONLY, "is a tag", () -> insertOn("first", 9));
        assertFails(ErrorCode.VERSION_NOT_FOUND, "audit", () -> insertOn("audt", 9));
        assertFails(ErrorCode.ALREADY_EXISTS, "first", () -> createRef(BRANCH, "first"));
        table.alter(new TableChange.FastForward("main", "audit"));
        table.insert(3);
        insertOn("audit", 4);
        table.assertBothRead(1, 2, 3);
        assertThat(table.lineage().stream().map(row -> row.get(1))).containsExactly(0L, 1L, 2L);
        assertFails(
                ErrorCode.INVALID_STATEMENT,
                "not an ancestor",
                () -> table.alter(new TableChange.FastForward("main", "audit")));
        assertThat(table.inspect("refs", "type")).containsExactly("BRANCH", "TAG", "BRANCH");
    }

    @Test
    void aBranchHasTheCurrentColumnsAndATagItsOwn() {
        createRef(BRANCH, "early");
        table.insert(1);
        createRef(TAG, "first");
        table.alter(new TableChange.DropColumn(List.of(Writes.AMOUNT.name())));
        assertThat(table.load().snapshot(new Version.Named("early")).schema().size())
                .isEqualTo(2);
        assertThat(table.load().snapshot(new Version.Named("first")).schema().size())
                .isEqualTo(3);
    }

    @Test
    void aSessionDoesNotReviveADroppedBranch() {
        table.insert(1);
        createRef(BRANCH, "audit");
        WriteSession session = table.load().openSession("audit", Isolation.SNAPSHOT);
        Writes.insert(session, Writes.rows(2));
        table.alter(new TableChange.DropRef(BRANCH, "audit", false));
        assertFails(ErrorCode.COMMIT_CONFLICT, "dropped the branch", session::commit);
    }

    @Test
    void travelByTimeFollowsTheLogAcrossARestore() {
        Instant beforeAll = anHourLater();
        table.insert(1);
        table.insert(2);
        Instant withBoth = anHourLater();
        table.alter(new TableChange.Restore(table.history().get(0)));
        Instant restored = anHourLater();
        table.insert(3);
        assertThat(table.ids(new Version.AsOf(withBoth))).containsExactly(1, 2);
        assertThat(table.ids(new Version.AsOf(restored))).containsExactly(1);
        assertFails(ErrorCode.VERSION_NOT_FOUND, "history starts", () -> table.ids(new Version.AsOf(beforeAll)));
        assertThat(table.inspect("history", "operation")).containsExactly("append", "append", "restore", "append");
        assertThat(table.inspect("history", "is_current_ancestor")).containsExactly(true, false, true, true);
        assertThat(table.inspect("history", "committed_at"))
                .doesNotHaveDuplicates()
                .isSortedAccordingTo(Values::compare);
        table.assertBothRead(1, 3);
    }

    @Test
    void expiryKeepsWhatAnyReferenceReachesAndNothingElse() throws IOException {
        table.insert(1, 2, 3, 101, 102);
        table.delete(1, 101);
        createRef(TAG, "kept");
        Instant whileSecond = anHourLater();
        table.delete(2);
        table.insert(201);
        Path orphan = Files.writeString(directory.resolve("data/orphan.parquet"), "x");
        Path foreign = Files.writeString(directory.resolve("_SUCCESS"), "");
        assertThat(table.vacuum().expiredVersions()).isEqualTo(2);
        assertThat(table.ids(new Version.Named("kept"))).containsExactly(2, 3, 102);
        assertFails(ErrorCode.VERSION_NOT_FOUND, "history starts", () -> table.ids(new Version.AsOf(whileSecond)));
        assertThat(orphan).doesNotExist();
        assertThat(foreign).exists();

        table.alter(new TableChange.DropRef(TAG, "kept", false));
        table.vacuum();
        table.assertBothRead(3, 102, 201);
        table.optimize();
        table.vacuum();
        assertThat(Writes.stored(directory.resolve("data"))).hasSize(3);
        table.assertBothRead(3, 102, 201);
    }

    @Test
    void anOldSnapshotStaysWhileItWasRecentlyCurrent() {
        table.insert(1);
        table.insert(2);
        Instant cutoff = anHourLater();
        table.insert(3);
        Expiry expiry = table.load().planExpiry(cutoff);
        assertThat(expiry.versionCount()).isEqualTo(1);
        assertThat(expiry.commit(file -> false)).isTrue();
        assertThat(table.ids(new Version.AsOf(cutoff))).containsExactly(1, 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"written", "moved", "dropped"})
    void theOldHeadOfABranchStaysWhileItWasRecentlyCurrent(String change) {
        table.insert(1);
        createRef(BRANCH, "side");
        insertOnSide(2);
        table.insert(3);
        Instant cutoff = anHourLater();
        Snapshot beingRead = table.load().snapshot(new Version.Named("side"));

        if (change.equals("written")) {
            // Then only the new head's parent tells of the old one.
            table.set("write.metadata.previous-versions-max", "1");
            Writes.commit(sideSession(), session -> Writes.delete(session, Filter.TRUE));
            table.insert(4);
        } else {
            table.alter(new TableChange.DropRef(BRANCH, "side", false));
        }
        if (change.equals("moved")) {
            createRef(BRANCH, "side");
        }
        Duration retention = Duration.between(cutoff, table.environment.now()).minusMinutes(1);
        Vacuum.run(table.load(), new Vacuum.Options(retention, false, false), table.environment);
        assertThat(TestTable.ids(beingRead)).containsExactly(1, 2);

        table.vacuum();
        assertFails(ErrorCode.FILE_NOT_FOUND, "no such file", () -> TestTable.ids(beingRead));
    }

    private WriteSession sideSession() {
        return table.load().openSession("side", Isolation.SERIALIZABLE);
    }

    private void insertOnSide(int id) {
        Writes.commit(sideSession(), session -> Writes.insert(session, Writes.rows(id)));
    }

    @Test
    void expiryHonoursTheLimitsOfReferences() {
        IntStream.rangeClosed(1, 4).forEach(table::insert);
        createRef(TAG, "brief");
        Reference.load(table.location())
                .manageSnapshots()
                .setMaxRefAgeMs("brief", 1000)
                .setMinSnapshotsToKeep("main", 3)
                .commit();
        assertThat(table.vacuum().expiredVersions()).isEqualTo(1);
        assertThat(table.inspect("refs", "min_snapshots_to_keep")).containsExactly(3L);
    }

    @Test
    void expiryGivesWayToAnotherCommitAndObeysTheTable() {
        table.insert(1);
        table.insert(2);
        Expiry expiry = table.load().planExpiry(anHourLater());
        table.alter(new TableChange.Restore(table.history().get(0)));
        assertThat(expiry.commit(file -> false)).isFalse();
        table.set("gc.enabled", "false");
        assertFails(ErrorCode.READ_ONLY, "gc.enabled", table::vacuum);
    }
}
