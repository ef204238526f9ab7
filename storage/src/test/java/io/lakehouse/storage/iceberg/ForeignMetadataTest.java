package io.lakehouse.storage.iceberg;

import static io.lakehouse.storage.error.Failures.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.scan.Scan;
import io.lakehouse.storage.scan.ScanRequest;
import io.lakehouse.storage.scan.Scans;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.table.TableChange;
import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.write.Writes;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Types;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.LocalInputFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Metadata from later versions of the format, and files that are damaged. */
class ForeignMetadataTest {
    @TempDir
    Path directory;

    private TestTable table;

    @BeforeEach
    void createTable() {
        table = new TestTable(directory).create();
        table.insert(1, 2, 3, 101);
    }

    private ObjectNode json(int version) throws IOException {
        return (ObjectNode) Json.parse(Files.readAllBytes(table.metadataFile("v" + version + ".metadata.json")));
    }

    private void edit(Consumer<ObjectNode> change) throws IOException {
        ObjectNode json = json(2);
        change.accept(json);
        Files.write(table.metadataFile("v3.metadata.json"), Json.toBytes(json));
    }

    @Test
    void whatWeDoNotUnderstandIsCarriedOver() throws IOException {
        List<String> places = List.of(
                "", "/snapshots/0", "/schemas/0", "/schemas/0/fields/0", "/partition-specs/0/fields/0", "/refs/main");
        edit(json -> places.forEach(place -> ((ObjectNode) json.at(place)).put("novel", Long.MAX_VALUE)));
        table.insert(4);
        table.alter(new TableChange.RenameColumn(List.of("id"), "key"));
        ObjectNode later = json(5);
        assertThat(places).allMatch(place -> later.at(place + "/novel").asLong() == Long.MAX_VALUE);
    }

    @Test
    void laterVersionsAndEncryptionAreRefused() throws IOException {
        edit(json -> json.put("format-version", 4));
        assertFails(ErrorCode.UNSUPPORTED, "version 4", table::load);
        edit(json -> json.putArray("encryption-keys").addObject());
        assertFails(ErrorCode.UNSUPPORTED, "encrypted", table::load);
    }

    @Test
    void anUnknownTransformIsReadButNotWritten() throws IOException {
        edit(json -> ((ObjectNode) json.at("/partition-specs/0/fields/0")).put("transform", "hilbert[2]"));
        Snapshot snapshot = table.load().snapshot();
        assertThat(Scans.rows(Scan.read(new ScanRequest(snapshot, List.of(Writes.ID), Filter.equal(Writes.PART, 1)))))
                .containsExactly(List.of(101));
        assertFails(ErrorCode.UNSUPPORTED, "hilbert[2]", () -> table.insert(4));
    }

    @Test
    void aStructsDefaultIsFoundWhicheverMembersAreRead() throws IOException {
        String point = """
                {"id": 4, "name": "point", "required": false, "initial-default": {}, "type": {"type": "struct", "fields": [
                  {"id": 5, "name": "x", "required": false, "type": "string", "initial-default": "a"},
                  {"id": 6, "name": "y", "required": false, "type": "int", "initial-default": 7}]}}""";
        edit(json -> json.withArray("/schemas/0/fields").add(Json.parse(point.getBytes(UTF_8))));
        Snapshot snapshot = table.load().snapshot();
        Field whole = snapshot.schema().field(3);
        Field y = whole.type().children().get(1);
        List<Field> pruned = List.of(whole.withType(DataType.struct(List.of(y))));
        assertThat(table.rows()).allMatch(row -> row.get(3).equals(List.of("a", 7)));
        assertThat(Scans.rows(Scan.read(new ScanRequest(snapshot, pruned, Filter.equal(y, 7)))))
                .hasSize(4)
                .containsOnly(List.of(List.of(7)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"geometry", "geography(OGC:CRS84, karney)"})
    void aSpatialColumnIsWrittenAsSuchAndGetsNoBoundsOfBytes(String type) throws IOException {
        edit(json -> json.put("last-column-id", 4)
                .withArray("/schemas/0/fields")
                .addObject()
                .put("id", 4)
                .put("name", "place")
                .put("required", false)
                .put("type", type));
        Bytes point = new Bytes(HexFormat.of().parseHex("0101000000000000000000f03f0000000000000040"));
        table.insert(List.of(List.of(4, 0, 0, point), List.of(5, 0, 0, point)));
        table.delete(5);
        table.optimize();
        table.alter(new TableChange.RenameColumn(List.of("place"), "spot"));

        Snapshot snapshot = table.load().snapshot();
        Filter isPoint = Filter.equal(snapshot.schema().field(3), point);
        assertThat(Scans.rows(Scan.read(new ScanRequest(snapshot, List.of(Writes.ID), isPoint))))
                .containsExactly(List.of(4));
        Table reference = new HadoopTables(new Configuration()).load(table.location());
        assertThat(reference.schema().findType("spot")).isEqualTo(Types.fromPrimitiveString(type));
        DataFile written;
        try (CloseableIterable<FileScanTask> tasks = reference
                .newScan()
                .includeColumnStats()
                .filter(Expressions.equal("id", 4))
                .planFiles()) {
            written = tasks.iterator().next().file();
        }
        assertThat(written.lowerBounds()).containsKey(1).doesNotContainKey(4);
        try (ParquetFileReader file = ParquetFileReader.open(new LocalInputFile(Path.of(written.location())))) {
            assertThat(file.getFileMetaData().getSchema().getType("place").getLogicalTypeAnnotation())
                    .asString()
                    .startsWithIgnoringCase(type.substring(0, "geog".length()));
        }
    }

    @Test
    void statisticsFilesLiveAsLongAsTheirSnapshot() throws IOException {
        Path statistics = Files.writeString(table.metadataFile("table.stats"), "x");
        edit(json -> json.putArray("statistics")
                .addObject()
                .put("snapshot-id", json.get("current-snapshot-id").asLong())
                .put("statistics-path", statistics.toString()));
        table.vacuum();
        assertThat(statistics).exists();
        table.insert(4);
        table.vacuum();
        assertThat(statistics).doesNotExist();
        assertThat(json(5).get("statistics")).isEmpty();
    }

    @Test
    void brokenJsonNamesItsFile() throws IOException {
        edit(json -> json.put("current-snapshot-id", 5));
        assertFails(ErrorCode.CORRUPT_DATA, "v3.metadata.json", table::load);
        edit(json -> json.remove("schemas"));
        assertFails(ErrorCode.CORRUPT_DATA, "v3.metadata.json", table::load);
        for (String text : List.of("", "[]", "{\"format-version\": 2")) {
            Files.writeString(table.metadataFile("v3.metadata.json"), text);
            assertFails(ErrorCode.CORRUPT_DATA, "v3.metadata.json", table::load);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"/snap-", "-m0.avro"})
    void anAvroFileCutAnywhereIsNeverTakenForAShorterOne(String namePart) throws IOException {
        Path file = find(namePart);
        byte[] whole = Files.readAllBytes(file);
        for (int length = whole.length - 1; length >= 0; length -= length > whole.length - 400 ? 1 : 97) {
            Files.write(file, Arrays.copyOf(whole, length));
            assertFails(ErrorCode.CORRUPT_DATA, file.toString(), table::rows);
        }
    }

    @Test
    void anyChangedByteOfADeletionVectorIsNoticed() throws IOException {
        table.delete(2);
        Path file = find(".puffin");
        byte[] whole = Files.readAllBytes(file);
        int blobEnd = new String(whole, StandardCharsets.ISO_8859_1).indexOf("PFA1", 1);
        for (int at = "PFA1".length(); at < blobEnd; at++) {
            byte[] changed = whole.clone();
            changed[at] ^= 1;
            Files.write(file, changed);
            assertFails(ErrorCode.CORRUPT_DATA, file.toString(), table::rows);
        }
        Files.write(file, whole);
        assertThat(table.ids()).containsExactly(1, 3, 101);
    }

    private Path find(String namePart) {
        return Path.of(Writes.stored(directory).stream()
                .filter(file -> file.contains(namePart))
                .findFirst()
                .orElseThrow());
    }
}
