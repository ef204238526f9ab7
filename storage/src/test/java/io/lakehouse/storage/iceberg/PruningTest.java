package io.lakehouse.storage.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.Failures;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.filter.RandomFilters;
import io.lakehouse.storage.iceberg.transform.Transform;
import io.lakehouse.storage.scan.Scan;
import io.lakehouse.storage.scan.ScanRequest;
import io.lakehouse.storage.scan.Scans;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.table.TableChange;
import io.lakehouse.storage.table.TableDefinition;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.RandomValues;
import io.lakehouse.storage.write.Writes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PruningTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({"IDENTITY, 0", "BUCKET, 3", "TRUNCATE, 2", "YEAR, 0", "MONTH, 0", "DAY, 0", "HOUR, 0"})
    void neverChangesAnAnswer(PartitionField.Transform transform, int argument) {
        Schema schema = new Schema(Stream.of(
                                DataType.INTEGER,
                                DataType.DOUBLE,
                                DataType.VARCHAR,
                                DataType.UUID,
                                DataType.DATE,
                                DataType.TIMESTAMP,
                                DataType.decimal(20, 2),
                                DataType.VARBINARY)
                        .map(type -> Field.of(type.kind().name(), type))
                        .toList())
                .withFreshIds();
        String name = transform.name().toLowerCase(Locale.ROOT) + (argument > 0 ? "[" + argument + "]" : "");
        TestTable table = new TestTable(directory).create(TableDefinition.of(schema));
        table.set("write.metadata.metrics.default", "truncate(2)");
        RandomValues values = new RandomValues(7);
        List<List<Object>> rows = new ArrayList<>();
        for (Field field : schema.fields()) {
            if (Transform.parse(name).accepts(field.type())) {
                table.alter(new TableChange.AddPartitionField(
                        new PartitionField(List.of(field.name()), transform, argument)));
                List<List<Object>> more = Stream.generate(() ->
                                schema.fields().stream().map(values::value).toList())
                        .limit(4)
                        .toList();
                table.insert(more);
                rows.addAll(more);
            }
        }
        RandomFilters filters = new RandomFilters(11);
        Snapshot snapshot = table.load().snapshot();
        for (int round = 0; round < 150; round++) {
            Filter filter = filters.next(schema, rows, round % 3);
            assertThat(Scans.rows(Scan.read(new ScanRequest(snapshot, schema.fields(), filter))))
                    .as("%s", filter)
                    .containsExactlyInAnyOrderElementsOf(rows.stream()
                            .filter(row -> RandomFilters.passes(filter, schema, row))
                            .toList());
        }
    }

    @Test
    void needsNeitherTheManifestsOfOtherPartitionsNorOtherFiles() throws IOException {
        TestTable table = new TestTable(directory).create();
        table.insert(1, 2);
        table.insert(3, 4);
        table.insert(101);
        Path otherManifest = Path.of((String) table.inspect("manifests", "path").get(2));
        Files.delete(otherManifest);
        Snapshot snapshot = table.load().snapshot();
        Filter filter = Filter.and(Filter.equal(Writes.PART, 0), Filter.equal(Writes.ID, 3));
        Files.delete(Path.of(snapshot.planFiles(Filter.equal(Writes.PART, 0), new ScanMetrics())
                .get(0)
                .location()));

        ScanMetrics metrics = new ScanMetrics();
        assertThat(Scans.rows(Scan.read(Scan.plan(new ScanRequest(snapshot, List.of(Writes.ID), filter), metrics))))
                .containsExactly(List.of(3));
        assertThat(metrics.get(ScanMetrics.Counter.MANIFESTS_SKIPPED)).isEqualTo(1);
        assertThat(metrics.get(ScanMetrics.Counter.FILES_SKIPPED)).isEqualTo(1);
        Failures.assertFails(ErrorCode.FILE_NOT_FOUND, otherManifest.toString(), table::rows);
    }

    @Test
    void bucketsPruneEqualityAndPartitionsAloneCanCoverAFile() {
        TestTable table =
                new TestTable(directory).create(Writes.partitioned(Map.of("write.metadata.metrics.default", "none")));
        table.alter(new TableChange.AddPartitionField(
                new PartitionField(List.of("id"), PartitionField.Transform.BUCKET, 4)));
        table.insert(IntStream.range(80, 120).toArray());
        assertThat(table.load().snapshot().planFiles(Filter.equal(Writes.ID, 90), new ScanMetrics()))
                .hasSize(2);
        Writes.commit(table.session(), session -> Writes.delete(session, Filter.equal(Writes.PART, 0)));
        assertThat(table.inspect("files", "content")).containsExactly(0, 0, 0, 0);
    }

    @Test
    void partitionValuesStayInsideTheTable() {
        Schema schema = Schema.of(Field.of("../k", DataType.VARCHAR));
        TestTable table = new TestTable(directory.resolve("t")).create(TableDefinition.of(schema));
        table.alter(new TableChange.AddPartitionField(PartitionField.identity("../k")));
        List<Object> values = List.of("../../x", "a/b", "%2F", "a b+c", "", "null", "..", "é".repeat(300));
        table.insert(values.stream().map(List::of).toList());
        table.vacuum();
        assertThat(table.ids()).containsExactlyInAnyOrderElementsOf(values);
        assertThat(Writes.stored(directory)).allMatch(file -> file.startsWith(table.location() + "/"));
        table.assertReferenceAgrees();
    }
}
