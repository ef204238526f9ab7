package io.lakehouse.storage.iceberg;

import static io.lakehouse.storage.error.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.table.TableChange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RelocationTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({"1, copy-on-write", "2, merge-on-read", "3, merge-on-read"})
    void aMovedTableIsReadOnlyUntilItIsRelocated(int version, String mode) throws IOException {
        TestTable before = new TestTable(directory.resolve("t")).create(version, mode);
        before.insert(1, 2, 3, 101, 102);
        before.delete(1, 101);
        before.insert(4);
        before.delete(2);
        List<List<Object>> past = before.history().stream().map(before::ids).toList();
        List<Object> rowIds = before.inspect("files", "first_row_id");
        TestTable moved = new TestTable(Files.move(directory.resolve("t"), directory.resolve("t2")));

        assertThat(moved.ids()).containsExactlyInAnyOrder(3, 4, 102);
        assertFails(ErrorCode.READ_ONLY, "RELOCATE", () -> moved.insert(5));
        assertFails(ErrorCode.READ_ONLY, "RELOCATE", moved::vacuum);
        assertFails(ErrorCode.READ_ONLY, "RELOCATE", () -> moved.set("k", "v"));

        moved.alter(new TableChange.Relocate());
        assertThat(moved.history().stream().map(moved::ids)).isEqualTo(past);
        assertThat(moved.inspect("files", "first_row_id")).isEqualTo(rowIds);
        moved.delete(3);
        moved.vacuum();
        moved.assertBothRead(4, 102);
        assertThat(directory.resolve("t")).doesNotExist();
    }

    @Test
    void anUpgradedTableThatLostAnOldSnapshotCanStillBeRelocatedAndVacuumed() throws IOException {
        TestTable before = new TestTable(directory.resolve("t")).create(2, "merge-on-read");
        before.insert(1, 2, 3);
        before.delete(1);
        before.set("format-version", "3");
        before.insert(4);
        List<List<Object>> lineage = before.lineage();
        Files.delete(
                Path.of((String) before.inspect("snapshots", "manifest_list").get(0)));
        TestTable moved = new TestTable(Files.move(directory.resolve("t"), directory.resolve("t2")));
        moved.alter(new TableChange.Relocate());
        assertThat(moved.ids(moved.history().get(1))).containsExactly(2, 3);
        assertThat(moved.vacuum().expiredVersions()).isEqualTo(2);
        assertThat(moved.lineage()).isEqualTo(lineage);
        moved.assertBothRead(2, 3, 4);
    }

    @Test
    void anotherSpellingOfTheLocationIsNoMove() throws IOException {
        Reference.createPartitioned("file:" + directory.resolve("t"), Map.of());
        TestTable linked = new TestTable(Files.createSymbolicLink(directory.resolve("link"), directory.resolve("t")));
        linked.insert(1);
        linked.alter(new TableChange.Relocate());
        linked.vacuum();
        linked.assertBothRead(1);
        assertThat(linked.metadataFile("v3.metadata.json")).doesNotExist();
    }
}
