package io.lakehouse.storage.hudi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.hudi.config.TableConfig;
import io.lakehouse.storage.hudi.log.LiveBlocks;
import io.lakehouse.storage.hudi.log.LogBlock;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.table.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The states of a table in which a careless reader returns wrong rows. Instants are kept short, since they sort as
 * text.
 */
class HudiReadTest {
    @TempDir
    Path directory;

    private HandMadeTable table(int version, String... settings) {
        HandMadeTable table = new HandMadeTable(directory, version, settings);
        table.instant(
                version == 6 ? "20.deltacommit" : "20_21.deltacommit",
                table.base("20", "0-0-0", "a 5 base", "b 5 base"));
        return table;
    }

    @Test
    void theLargerOrderingValueWinsAndTheLaterOnATie() {
        HandMadeTable table = table(8);
        table.instant(
                "30_31.deltacommit",
                table.log("30", 1, "30", "a 4 stale", "b 5 tie", "c 9 first", "c 8 stale", "d 1 gone", "d"));

        assertThat(table.rows()).containsExactly("a 5 base", "b 5 tie", "c 9 first");
    }

    @Test
    void theLaterRecordWinsByCommitTimeWhateverTheOrderingField() {
        HandMadeTable table = table(6, TableConfig.PAYLOAD_CLASS + "=" + TableConfig.COMMIT_TIME_PAYLOAD);
        table.instant("30.deltacommit", table.log("20", 2, "30", "a 9 second"));
        table.instant("40.deltacommit", table.log("20", 10, "40", "a 1 tenth"));

        assertThat(table.rows()).containsExactly("a 1 tenth", "b 5 base");
    }

    @Test
    void filesOfPendingAndVanishedInstantsDoNotCount() {
        HandMadeTable table = table(8);
        table.instant("30.deltacommit.inflight");
        table.log("30", 1, "30", "a 9 pending");
        table.base("40", "0-0-0", "a 9 orphan");
        table.base("20", "0-0-1", "a 9 retried");
        table.instant("50_51.deltacommit");

        assertThat(table.rows()).containsExactly("a 5 base", "b 5 base");
    }

    @Test
    void archivedFilesCountAndALogFollowsTheBaseFileThatPrecedesItsCompletion() {
        HandMadeTable table = new HandMadeTable(directory, 8);
        table.log("10", 1, "10", "a 9 compacted");
        table.archive("10", "11");
        table.log("12", 1, "12", "b 9 late");
        table.archive("12", "17");
        table.base("15", "0-0-0", "a 5 base", "b 5 base");
        table.instant("20_21.deltacommit");

        assertThat(table.rows()).containsExactly("a 5 base", "b 9 late");
        assertThat(HandMadeTable.rows(table.open().metadataTable("history", Optional.empty())))
                .hasSize(3);
    }

    @Test
    void aPendingCompactionLeavesTheOldBaseFileWithTheLogsOnBothSides() {
        HandMadeTable table = table(6);
        table.instant("30.deltacommit", table.log("20", 1, "30", "a 6 before"));
        table.instant("40.compaction.inflight");
        table.base("40", "0-0-0", "a 0 unfinished");
        table.instant("50.deltacommit", table.log("40", 1, "50", "b 6 after"));

        assertThat(table.rows()).containsExactly("a 6 before", "b 6 after");
        assertThat(HandMadeTable.rows(table.open().snapshot(new Version.Id(30))))
                .containsExactly("a 6 before", "b 5 base");
    }

    @Test
    void aTornBlockIsDamageOnlyOnceItsInstantHasCompleted() {
        HandMadeTable table = table(6);
        table.cut(table.log("20", 1, "30", "a 6 torn"), 5);
        assertThat(table.rows()).containsExactly("a 5 base", "b 5 base");

        table.instant("30.deltacommit");
        assertThatThrownBy(table::rows).hasMessageContaining("torn");
    }

    @Test
    void aMissingFileOfACommitIsAnError() {
        HandMadeTable table = table(8);
        table.instant("30_31.deltacommit", ".g_30.log.1_0-0-0");

        assertThatThrownBy(table::rows).hasMessageContaining(".g_30.log.1_0-0-0");
    }

    @Test
    void statisticsPruneTheBaseFileButNotItsLogs() {
        HandMadeTable table = table(8);
        String log = table.log("30", 1, "30", "a 6 new");
        table.instant("30_31.deltacommit", log);
        Snapshot snapshot = table.open().snapshot();

        assertThat(snapshot.planFiles(Filter.equal(snapshot.schema().field(1), 6L), new ScanMetrics()))
                .extracting(task -> Locations.name(task.location()))
                .containsExactly(log);
    }

    @Test
    void timeTravelGoesByCompletion() {
        HandMadeTable table = new HandMadeTable(directory, 8, TableConfig.TYPE + "=COPY_ON_WRITE");
        table.instant(
                "20240101000000000_20240101000001000.commit", table.base("20240101000000000", "0-0-0", "a 1 old"));
        table.instant(
                "20240102000000000_20240103000000000.commit", table.base("20240102000000000", "0-0-0", "a 2 new"));

        assertThat(HandMadeTable.rows(table.open().snapshot(new Version.AsOf(Instant.parse("2024-01-02T12:00:00Z")))))
                .containsExactly("a 1 old");
    }

    @Test
    void theBackupServesWhileTheSettingsAreBeingReplaced() throws IOException {
        HandMadeTable table = table(8);
        Files.move(directory.resolve(TableConfig.FILE), directory.resolve(TableConfig.BACKUP_FILE));

        assertThat(table.rows()).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hoodie.compaction.payload.class=com.example.Payload",
                "hoodie.record.merge.mode=CUSTOM",
                "hoodie.table.partial.update.mode=IGNORE_DEFAULTS"
            })
    void customMergingIsRefusedByNameButItsBaseFilesAreRead(String setting) {
        HandMadeTable table = table(9, setting);
        table.instant("30_31.deltacommit", table.log("30", 1, "30", "a 6 new"));

        assertThatThrownBy(table::rows).hasMessageContaining(setting);
        assertThat(HandMadeTable.rows(table.open().metadataTable("ro", Optional.empty())))
                .containsExactly("a 5 base", "b 5 base");
    }

    @Test
    void otherKindsOfTableAreRefusedByName() {
        assertThatThrownBy(new HandMadeTable(directory, 5)::open).hasMessageContaining("version 5");
        assertThatThrownBy(new HandMadeTable(directory, 8, "hoodie.bootstrap.base.path=/old")::open)
                .hasMessageContaining("bootstrap");
        assertThatThrownBy(new HandMadeTable(directory, 8, "hoodie.table.base.file.format=ORC")::open)
                .hasMessageContaining("ORC");
    }

    @Test
    void rollbacksAndLogCompactionsHideTheirTargets() {
        LogBlock compacted = block(LogBlock.Type.AVRO, Map.of(0, "40", 4, "10"));
        LogBlock concurrent = block(LogBlock.Type.DELETE, Map.of(0, "35"));
        List<LogBlock> blocks = List.of(
                block(LogBlock.Type.AVRO, Map.of(0, "10")),
                block(LogBlock.Type.AVRO, Map.of(0, "20")),
                block(LogBlock.Type.COMMAND, Map.of(0, "30", 1, "20")),
                concurrent,
                compacted);

        assertThat(LiveBlocks.of(blocks, instant -> true)).containsExactly(compacted, concurrent);
    }

    private static LogBlock block(LogBlock.Type type, Map<Integer, String> header) {
        return new LogBlock(new StoredObject("log", 0, Instant.EPOCH), type, header, 0, 0);
    }
}
