package io.lakehouse.storage.iceberg.manifest;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.Failures;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.partition.BoundSpec;
import io.lakehouse.storage.iceberg.partition.PartitionSpec;
import io.lakehouse.storage.iceberg.partition.SpecField;
import io.lakehouse.storage.iceberg.transform.Transform;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Test;

/** Manifests as no usual writer makes them, encoded by Avro's own library. */
class ManifestReaderTest {
    /** Other names, another order, a field from the future, null as the second branch and optional metrics. */
    private static final Schema ENTRY = new Schema.Parser().parse("""
            {"type": "record", "name": "e", "fields": [
              {"name": "file", "field-id": 2, "type": {"type": "record", "name": "f", "fields": [
                {"name": "novel", "field-id": 999, "type": {"type": "map", "values": ["null", "double"]}},
                {"name": "rows", "field-id": 103, "type": "long"},
                {"name": "path", "field-id": 100, "type": "string"},
                {"name": "row_id", "field-id": 142, "type": ["long", "null"]},
                {"name": "tuple", "field-id": 102, "type": {"type": "record", "name": "p", "fields": [
                  {"name": "part", "field-id": 1000, "type": ["null", "int"]}]}},
                {"name": "counts", "field-id": 109, "type": {"type": "array", "items": {"type": "record", "name": "kv",
                  "fields": [{"name": "k", "field-id": 119, "type": "int"},
                             {"name": "v", "field-id": 120, "type": ["null", "long"]}]}}}]}},
              {"name": "sequence", "field-id": 3, "type": ["null", "long"]},
              {"name": "state", "field-id": 0, "type": "int"}]}""");

    private static final BoundSpec SPEC = BoundSpec.of(
            new PartitionSpec(0, List.of(new SpecField(1000, "p", Transform.identity(), List.of(1)))),
            id -> Optional.of(Field.of(id, "p", DataType.BIGINT)));

    private static GenericRecord entry(ManifestEntry.Status status, Long sequenceNumber, Long firstRowId) {
        Schema fileSchema = ENTRY.getField("file").schema();
        GenericRecord count = recordOf(fileSchema.getField("counts").schema().getElementType(), 1, 10L);
        GenericRecord tuple = recordOf(fileSchema.getField("tuple").schema(), 3);
        GenericRecord file =
                recordOf(fileSchema, Map.of("x", 1.5), 10L, "a.parquet", firstRowId, tuple, List.of(count));
        return recordOf(ENTRY, file, sequenceNumber, status.code());
    }

    private static GenericRecord recordOf(Schema schema, Object... values) {
        GenericRecord result = new GenericData.Record(schema);
        IntStream.range(0, values.length).forEach(i -> result.put(i, values[i]));
        return result;
    }

    private static byte[] encode(GenericRecord... entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataFileWriter<GenericRecord> writer = new DataFileWriter<>(new GenericDatumWriter<>(ENTRY))) {
            writer.create(ENTRY, bytes);
            for (GenericRecord entry : entries) {
                writer.append(entry);
            }
        }
        return bytes.toByteArray();
    }

    private static List<ManifestEntry> read(byte[] content) {
        return ManifestReader.read(
                content, new ManifestFile("m", content.length, 0, false, 9, 2, 77, null, List.of(), 1000L), SPEC);
    }

    @Test
    void findsFieldsByIdAndInheritsOnlyWhatIsMissing() throws IOException {
        List<ManifestEntry> entries = read(encode(
                entry(ManifestEntry.Status.ADDED, null, null),
                entry(ManifestEntry.Status.EXISTING, 2L, 800L),
                entry(ManifestEntry.Status.EXISTING, 3L, null),
                entry(ManifestEntry.Status.ADDED, 4L, null)));
        assertThat(entries).map(ManifestEntry::dataSequenceNumber).containsExactly(9L, 2L, 3L, 4L);
        assertThat(entries).map(ManifestEntry::firstRowId).containsExactly(1000L, 800L, 1010L, 1020L);
        assertThat(entries).map(ManifestEntry::snapshotId).containsOnly(77L);
        assertThat(entries.get(0).file().partition().values()).containsExactly(3L);
        assertThat(entries.get(0).file().metrics().valueCounts().count(1)).isEqualTo(10);
    }

    @Test
    void anExistingFileMustBringItsSequenceNumber() throws IOException {
        byte[] content = encode(entry(ManifestEntry.Status.EXISTING, null, null));
        Failures.assertFails(ErrorCode.CORRUPT_DATA, "no sequence number", () -> read(content));
    }

    @Test
    void damageIsNeverAnInternalError() throws IOException {
        byte[] whole =
                encode(entry(ManifestEntry.Status.ADDED, null, null), entry(ManifestEntry.Status.EXISTING, 2L, 8L));
        Random random = new Random(3);
        Set<ErrorCode> failures = new HashSet<>();
        for (int round = 0; round < 1500; round++) {
            byte[] damaged = whole.clone();
            damaged[whole.length - 1 - random.nextInt(round % 2 == 0 ? whole.length : 100)] = (byte) random.nextInt();
            try {
                read(damaged);
            } catch (LakehouseException e) {
                failures.add(e.code());
            }
        }
        assertThat(failures).containsExactly(ErrorCode.CORRUPT_DATA);
    }
}
