package io.lakehouse.storage.iceberg;

import static io.lakehouse.storage.error.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.scan.Scan;
import io.lakehouse.storage.scan.ScanRequest;
import io.lakehouse.storage.scan.Scans;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.snapshot.SortField;
import io.lakehouse.storage.table.TableChange;
import io.lakehouse.storage.table.TableDefinition;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.write.Isolation;
import io.lakehouse.storage.write.Writes;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EvolutionTest {
    private static final List<String> AMOUNT = List.of(Writes.AMOUNT.name());
    private static final List<String> PART = List.of(Writes.PART.name());
    private static final PartitionField BY_PART = PartitionField.identity(Writes.PART.name());
    private static final PartitionField BY_BUCKET =
            new PartitionField(List.of("id"), PartitionField.Transform.BUCKET, 2);

    @TempDir
    Path directory;

    private static TableChange add(Field field) {
        return new TableChange.AddColumn(List.of(), field, new TableChange.Last());
    }

    @Test
    void aColumnAddedAgainIsEmptyAndADefaultFillsOnlyOlderFiles() {
        TestTable table = new TestTable(directory).create();
        table.insert(1);
        table.alter(
                new TableChange.DropColumn(AMOUNT),
                add(Writes.AMOUNT),
                add(Field.of("n", DataType.SMALLINT).withDefaults(7, 7)));
        table.insert(List.of(Arrays.asList(2, 0, 5, null)));
        assertThat(table.rows()).containsExactly(Arrays.asList(1, 0, null, 7), Arrays.asList(2, 0, 5, null));
        table.assertReferenceAgrees();
        Snapshot snapshot = table.load().snapshot();
        Filter seven = Filter.equal(snapshot.schema().field(3), 7);
        assertThat(Scans.rows(Scan.read(new ScanRequest(snapshot, List.of(Writes.ID), seven))))
                .containsExactly(List.of(1));
        assertThat(Scans.rows(table.load().snapshot(table.history().get(0)))).isEqualTo(Writes.rows(1));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void oldPartitionsAndTheirDeletesFollowAWiderType(int version) {
        TestTable table = new TestTable(directory).create(version, "merge-on-read");
        table.insert(1, 2, 3, 101);
        table.delete(1);
        table.alter(new TableChange.SetColumnType(PART, DataType.BIGINT), new TableChange.RenameColumn(PART, "wide"));
        table.insert(List.of(List.of(4, 0L, 0)));
        table.delete(2);
        table.assertBothRead(3, 4, 101);
        assertThat(table.inspect("partitions", "partition")).containsExactly(List.of(0L), List.of(1L));
        assertThat(Scans.rows(table.load().snapshot(table.history().get(1)))).isEqualTo(Writes.rows(2, 3, 101));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void filesOfEverySpecCanBeReadAndChanged(int version) {
        TestTable table = new TestTable(directory).create(version, version == 1 ? "copy-on-write" : "merge-on-read");
        table.insert(1, 2, 101);
        table.alter(new TableChange.DropPartitionField(BY_PART), new TableChange.AddPartitionField(BY_BUCKET));
        table.insert(3, 4, 5, 102);
        table.alter(new TableChange.AddPartitionField(BY_PART));
        table.insert(6, 103);
        table.delete(1, 3, 103);
        table.assertBothRead(2, 4, 5, 6, 101, 102);
        assertThat(Reference.load(table.location()).spec().fields().stream().map(field -> field.fieldId()))
                .isEqualTo(version == 1 ? List.of(1000, 1001, 1002) : List.of(1001, 1000));
        table.optimize();
        assertThat(new HashSet<>(table.inspect("files", "spec_id"))).hasSize(1);
        table.assertBothRead(2, 4, 5, 6, 101, 102);
    }

    @Test
    void aFormerPartitionColumnCanBeDroppedAndItsNameUsedAgain() {
        TestTable table = new TestTable(directory).create();
        table.insert(1, 2, 101);
        assertFails(
                ErrorCode.INVALID_STATEMENT, "partitioned by it", () -> table.alter(new TableChange.DropColumn(PART)));
        table.alter(new TableChange.DropPartitionField(BY_PART), new TableChange.DropColumn(PART), add(Writes.PART));
        table.delete(1);
        assertThat(table.rows()).containsExactly(Arrays.asList(2, 0, null), Arrays.asList(101, 0, null));
        table.optimize();
        table.assertBothRead(2, 101);
    }

    @Test
    void aDateBecomesATimestampOnlyWhereItsPartitionsStayTheSame() {
        Schema schema = Schema.of(Field.of("a", DataType.DATE), Field.of("b", DataType.DATE));
        TestTable table = new TestTable(directory).create(TableDefinition.of(schema));
        table.alter(
                new TableChange.AddPartitionField(new PartitionField(List.of("a"), PartitionField.Transform.DAY, 0)),
                new TableChange.AddPartitionField(PartitionField.identity("b")));
        table.insert(List.of(List.of(2, 2)));
        table.alter(new TableChange.SetColumnType(List.of("a"), DataType.TIMESTAMP));
        Snapshot snapshot = table.load().snapshot();
        Filter midnight = Filter.equal(snapshot.schema().field(0), 172_800_000_000L);
        assertThat(Scans.rows(
                        Scan.read(new ScanRequest(snapshot, snapshot.schema().fields(), midnight))))
                .containsExactly(List.of(172_800_000_000L, 2));
        assertFails(
                ErrorCode.INVALID_STATEMENT,
                "partitioned by its identity",
                () -> table.alter(new TableChange.SetColumnType(List.of("b"), DataType.TIMESTAMP)));
    }

    @Test
    void notNullIsCheckedAgainstTheRows() {
        TestTable table = new TestTable(directory).create();
        table.insert(List.of(List.of(1, 0, 1), Arrays.asList(2, 0, null)));
        TableChange require = new TableChange.SetColumnNullable(AMOUNT, false);
        assertFails(ErrorCode.NOT_NULL_VIOLATION, "holds NULL", () -> table.alter(require));
        table.delete(2);
        table.alter(require);
        assertThat(table.load().snapshot().schema().field(2).nullable()).isFalse();
        assertThat(table.rows()).containsExactly(List.of(1, 0, 1));
    }

    @Test
    void theSortOrderIsHonouredAndRecorded() {
        TestTable table = new TestTable(directory).create();
        table.alter(new TableChange.SetSortOrder(List.of(new SortField(PartitionField.identity("id"), false, true))));
        table.insert(1, 3, 2);
        assertThat(table.ids()).containsExactly(3, 2, 1);
        assertThat(table.inspect("files", "sort_order_id")).containsExactly(1);
        assertThat(Reference.load(table.location()).sortOrder().toString()).contains("identity(1) DESC NULLS FIRST");
        table.alter(new TableChange.SetSortOrder(List.of(new SortField(PartitionField.identity("id"), true, true))));
        table.optimize();
        table.optimize();
        assertThat(table.ids()).containsExactly(1, 2, 3);
        assertThat(table.inspect("history", "operation")).containsExactly("append", "replace");
        assertFails(
                ErrorCode.INVALID_STATEMENT,
                "sorted by it",
                () -> table.alter(new TableChange.DropColumn(List.of("id"))));
    }

    @Test
    void refusesWhatTheFormatVersionCannotHold() {
        TestTable table = new TestTable(directory).create(2, "merge-on-read");
        assertFails(
                ErrorCode.UNSUPPORTED,
                "version 3",
                () -> table.alter(add(Field.of("v", DataType.array(DataType.VARIANT)))));
        assertFails(
                ErrorCode.UNSUPPORTED,
                "version 3",
                () -> table.alter(add(Field.of("d", DataType.INTEGER).withDefaults(1, 1))));
        assertFails(
                ErrorCode.UNSUPPORTED, "INTERVAL", () -> table.alter(add(Field.of("i", DataType.INTERVAL_DAY_TIME))));
        assertFails(
                ErrorCode.INVALID_STATEMENT, "reserved", () -> table.alter(add(Field.of("_pos", DataType.INTEGER))));
        assertFails(ErrorCode.INVALID_STATEMENT, "lower", () -> table.set("format-version", "1"));
        assertFails(ErrorCode.INVALID_OPTION, "1, 2 or 3", () -> table.set("format-version", "4"));
        assertFails(ErrorCode.INVALID_OPTION, "merge-on-read", () -> table.set("write.delete.mode", "mor"));
        assertFails(
                ErrorCode.INVALID_OPTION, "truncate(n)", () -> table.set("write.metadata.metrics.column.id", "all"));
        assertThat(table.metadataFile("v2.metadata.json")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void replacingKeepsTheHistoryAndRestoringBringsTheColumnsBack(int version) {
        TestTable table = new TestTable(directory).create(version, "copy-on-write");
        table.insert(1, 101);
        TableDefinition other = TableDefinition.of(Schema.of(Field.of("name", DataType.VARCHAR)));
        Writes.commit(
                table.load().stageReplace(other, Isolation.SNAPSHOT),
                session -> Writes.insert(session, List.of(List.of("x"))));
        assertThat(table.rows()).containsExactly(List.of("x"));
        assertThat(table.load().snapshot().partitioning()).isEmpty();
        table.assertReferenceAgrees();
        assertThat(table.ids(table.history().get(0))).containsExactly(1, 101);

        table.alter(new TableChange.Restore(table.history().get(0)));
        table.insert(2);
        assertThat(table.load().snapshot().partitioning()).containsExactly(BY_PART);
        table.assertBothRead(1, 2, 101);
    }
}
