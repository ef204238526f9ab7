package io.lakehouse.storage.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.Failures;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.iceberg.transform.Transform;
import io.lakehouse.storage.io.LocalObjectStore;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.table.TableChange;
import io.lakehouse.storage.table.TableDefinition;
import io.lakehouse.storage.table.TablePlace;
import io.lakehouse.storage.table.View;
import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.RandomValues;
import io.lakehouse.storage.write.Writes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.puffin.BlobMetadata;
import org.apache.iceberg.puffin.Puffin;
import org.apache.iceberg.puffin.PuffinReader;
import org.apache.iceberg.view.SQLViewRepresentation;
import org.apache.iceberg.view.ViewMetadata;
import org.apache.iceberg.view.ViewMetadataParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReferenceReadsOursTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void everyTypeAlsoAsAPartition(int version) {
        List<Field> fields = new ArrayList<>();
        List<PartitionField> partitioning = new ArrayList<>();
        for (DataType type : Stream.concat(RandomValues.allTypes().stream(), Stream.of(DataType.fixedBinary(3)))
                .toList()) {
            TypeKind kind = type.kind();
            boolean newInV3 = kind == TypeKind.NULL || kind == TypeKind.VARIANT || kind.isNanosecond();
            if (!kind.isInterval() && (version == 3 || !newInV3)) {
                String name = fields.size() + " col.é";
                fields.add(Field.of(name, type));
                // The library reads fixed-length partition values as if they had a length, even those that it wrote.
                if (Transform.identity().accepts(type) && !type.equals(DataType.fixedBinary(3))) {
                    partitioning.add(PartitionField.identity(name));
                }
            }
        }
        RandomValues random = new RandomValues(version);
        List<List<Object>> rows = Stream.generate(
                        () -> fields.stream().map(random::value).toList())
                .limit(12)
                .toList();
        for (List<PartitionField> layout : List.of(List.<PartitionField>of(), partitioning)) {
            TestTable table = new TestTable(directory.resolve("t" + layout.size()))
                    .create(new TableDefinition(
                            Optional.empty(),
                            new Schema(fields),
                            layout,
                            List.of(),
                            Optional.empty(),
                            Map.of("format-version", Integer.toString(version))));
            table.insert(rows);
            assertThat(table.rows()).containsExactlyInAnyOrderElementsOf(rows);
            table.assertReferenceAgrees();
        }
    }

    @ParameterizedTest
    @CsvSource({"1, copy-on-write", "2, copy-on-write", "2, merge-on-read", "3, copy-on-write", "3, merge-on-read"})
    void deletesUpdatesAndCompaction(int version, String mode) {
        TestTable table = new TestTable(directory).create(version, mode);
        table.assertBothRead();
        table.insert(1, 2, 3, 4, 101, 102, 201);
        table.delete(1, 101);
        table.assertBothRead(2, 3, 4, 102, 201);
        table.delete(2, 201);
        table.setAmount(3, 30);
        Writes.commit(table.session(), session -> {
            Writes.insert(session, Writes.rows(5, 6));
            Writes.delete(session, Filter.equal(Writes.ID, 5));
        });
        table.assertBothRead(3, 4, 6, 102);
        table.optimize();
        table.assertBothRead(3, 4, 6, 102);
        assertThat(table.inspect("history", "operation"))
                .startsWith("append", mode.equals("merge-on-read") ? "delete" : "overwrite")
                .endsWith("replace");
        assertThat(Reference.load(table.location()).currentSnapshot().summary())
                .containsEntry("total-records", "4")
                .containsEntry("total-data-files", "2")
                .containsEntry("total-delete-files", "0");
    }

    @Test
    void oneVectorForEachDataFileInAValidPuffinFile() throws IOException {
        TestTable table = new TestTable(directory).create();
        table.insert(1, 2, 3, 101, 102, 103);
        table.delete(1, 101);
        table.delete(2, 102);
        Table theirs = Reference.load(table.location());
        assertThat(table.inspect("files", "file_format")).containsExactly("PARQUET", "PARQUET", "PUFFIN", "PUFFIN");
        try (CloseableIterable<FileScanTask> tasks = theirs.newScan().planFiles()) {
            for (FileScanTask task : tasks) {
                DeleteFile vector = task.deletes().get(0);
                try (PuffinReader puffin = Puffin.read(theirs.io().newInputFile(vector.location()))
                        .withFileSize(vector.fileSizeInBytes())
                        .build()) {
                    BlobMetadata blob = puffin.fileMetadata().blobs().stream()
                            .filter(candidate -> candidate.offset() == vector.contentOffset())
                            .findFirst()
                            .orElseThrow();
                    assertThat(blob.length()).isEqualTo(vector.contentSizeInBytes());
                    assertThat(List.of(blob.snapshotId(), blob.sequenceNumber()))
                            .containsOnly(-1L);
                    assertThat(blob.properties())
                            .isEqualTo(
                                    Map.of("referenced-data-file", task.file().location(), "cardinality", "2"));
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"copy-on-write", "merge-on-read"})
    void rowLineageSurvivesUpdatesAndCompaction(String mode) {
        TestTable table = new TestTable(directory).create(3, mode);
        table.insert(1, 2, 3);
        table.insert(4);
        table.setAmount(2, 20);
        table.delete(1);
        List<List<Object>> expected = List.of(List.of(2, 1L, 3L), List.of(3, 2L, 1L), List.of(4, 3L, 2L));
        assertLineage(table, expected);
        table.optimize();
        assertLineage(table, expected);
    }

    @Test
    void anUpgradeGivesRowIdsAtTheNextCommit() {
        TestTable table = new TestTable(directory).create(1, "copy-on-write");
        table.insert(1, 2);
        table.set("format-version", "3");
        assertThat(table.lineage()).containsExactly(Arrays.asList(1, null, null), Arrays.asList(2, null, null));
        table.insert(3);
        assertLineage(table, List.of(List.of(1, 0L, 0L), List.of(2, 1L, 0L), List.of(3, 2L, 1L)));
    }

    private static void assertLineage(TestTable table, List<List<Object>> expected) {
        assertThat(table.lineage()).containsExactlyInAnyOrderElementsOf(expected);
        Table theirs = Reference.load(table.location());
        List<List<Object>> rows = Reference.rows(IcebergGenerics.read(theirs)
                .project(MetadataColumns.schemaWithRowLineage(theirs.schema().select("id"))));
        assertThat(rows.stream().map(row -> row.subList(0, 3))).containsExactlyInAnyOrderElementsOf(expected);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void manifestsMergeAndKeepWhatTheirEntriesInherited(int version) {
        TestTable table = new TestTable(directory).create(version, "copy-on-write");
        table.set("commit.manifest.min-count-to-merge", "3");
        table.insert(IntStream.range(1, 30).map(part -> 100 * part).toArray());
        Object large = table.inspect("manifests", "path").get(0);
        List<Object> firstRowIds = new ArrayList<>(table.inspect("files", "first_row_id"));
        for (int id = 1; id <= 10; id++) {
            table.insert(id);
            firstRowIds.add(table.inspect("files", "first_row_id").get(firstRowIds.size()));
        }
        assertThat(table.inspect("manifests", "path")).hasSizeLessThan(5).startsWith(large);
        assertThat(table.inspect("files", "first_row_id")).isEqualTo(firstRowIds);
        assertThat(table.inspect("files", "data_sequence_number"))
                .endsWith(version == 1 ? 0L : 10L, version == 1 ? 0L : 11L);
        table.assertReferenceAgrees();
    }

    @Test
    void theirPruningTrustsOurBounds() {
        String common = "a prefix of more than sixteen letters ";
        Schema schema = Schema.of(
                Field.of("s", DataType.VARCHAR), Field.of("d", DataType.DOUBLE), Field.of("u", DataType.UUID));
        TestTable table = new TestTable(directory).create(TableDefinition.of(schema));
        table.alter(new TableChange.AddPartitionField(PartitionField.identity("u")));
        UUID high = new UUID(-1, -1);
        table.insert(List.of(
                List.of(common + "z", -0.0, Bytes.of(high)),
                List.of(common + "y", Double.NaN, Bytes.of(high)),
                List.of("b", 1.0, Bytes.of(new UUID(1, 1)))));
        Table theirs = Reference.load(table.location());
        assertThat(Stream.of(
                        Expressions.equal("s", common + "z"),
                        Expressions.equal("d", -0.0),
                        Expressions.isNaN("d"),
                        Expressions.equal("u", high)))
                .allSatisfy(filter ->
                        assertThat(theirs.newScan().filter(filter).planFiles()).hasSize(1));
    }

    @Test
    void views() throws IOException {
        IcebergViews views = new IcebergViews(Environment.system());
        TablePlace place = new TablePlace("main.v", new LocalObjectStore(), Locations.of(directory));
        views.create(place, view(0));
        Failures.assertFails(ErrorCode.ALREADY_EXISTS, "main.v", () -> views.create(place, view(0)));
        IntStream.rangeClosed(1, 11).forEach(number -> views.replace(place, view(number)));
        assertThat(views.read(place)).isEqualTo(view(11));
        assertThat(new IcebergFormat(Environment.system()).recognises(place.store(), place.location()))
                .isFalse();

        Path newest = directory.resolve("view-metadata/v12.metadata.json");
        ViewMetadata theirs = ViewMetadataParser.fromJson(Files.readString(newest));
        assertThat(theirs.versions()).hasSize(10);
        assertThat(theirs.schema().findField("c11")).isNotNull();
        assertThat(((SQLViewRepresentation)
                                theirs.currentVersion().representations().get(0))
                        .sql())
                .isEqualTo("SELECT 11");
        Files.writeString(newest.resolveSibling("v13.metadata.json"), ViewMetadataParser.toJson(theirs));
        assertThat(views.read(place)).isEqualTo(view(11));
    }

    private static View view(int number) {
        Schema schema = Schema.of(Field.of(1, "c" + number, DataType.INTEGER));
        return new View("SELECT " + number, View.DIALECT, schema, "main", Optional.of("note"), Map.of("k", "v"));
    }
}
