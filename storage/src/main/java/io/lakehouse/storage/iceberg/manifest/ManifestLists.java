package io.lakehouse.storage.iceberg.manifest;

import static io.lakehouse.storage.iceberg.manifest.FieldIds.required;
import static java.util.Objects.requireNonNull;

import io.lakehouse.storage.iceberg.avro.AvroContainer;
import io.lakehouse.storage.iceberg.avro.AvroContainerWriter;
import io.lakehouse.storage.iceberg.avro.AvroInput;
import io.lakehouse.storage.iceberg.avro.AvroOutput;
import io.lakehouse.storage.iceberg.avro.AvroShape;
import io.lakehouse.storage.type.Bytes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads and writes manifest lists. */
public final class ManifestLists {
    private static final List<Integer> COUNT_FIELDS = List.of(
            FieldIds.ADDED_FILES,
            FieldIds.EXISTING_FILES,
            FieldIds.DELETED_FILES,
            FieldIds.ADDED_ROWS,
            FieldIds.EXISTING_ROWS,
            FieldIds.DELETED_ROWS);

    private ManifestLists() {}

    static List<ManifestFile> read(byte[] content, long snapshotId) {
        AvroContainer container = new AvroContainer(content);
        List<AvroShape> fields = container.shape().fields();
        List<ManifestFile> manifests = new ArrayList<>();
        container.forEachRecord(input -> manifests.add(readManifest(fields, input, snapshotId)));
        return Collections.unmodifiableList(manifests);
    }

    private static ManifestFile readManifest(List<AvroShape> fields, AvroInput input, long snapshotId) {
        String path = null;
        List<FieldSummary> partitions = List.of();
        Map<Integer, Long> numbers = new HashMap<>();
        for (AvroShape field : fields) {
            if (!field.isPresent(input)) {
                continue;
            }
            if (field.fieldId() == FieldIds.MANIFEST_PATH) {
                path = field.readString(input);
            } else if (field.fieldId() == FieldIds.PARTITIONS) {
                partitions = field.readList(input, ManifestLists::readSummary);
            } else if (field.isInteger()) {
                numbers.put(field.fieldId(), field.readLong(input));
            } else {
                field.skip(input);
            }
        }
        return new ManifestFile(
                required(path, "manifest_path"),
                required(numbers.get(FieldIds.MANIFEST_LENGTH), "manifest_length"),
                required(numbers.get(FieldIds.SPEC_ID), "partition_spec_id").intValue(),
                numbers.getOrDefault(FieldIds.MANIFEST_CONTENT, 0L) != 0,
                numbers.getOrDefault(FieldIds.SEQUENCE_NUMBER, 0L),
                numbers.getOrDefault(FieldIds.MIN_SEQUENCE_NUMBER, 0L),
                numbers.getOrDefault(FieldIds.ADDED_SNAPSHOT_ID, snapshotId),
                countsOf(numbers),
                partitions,
                numbers.get(FieldIds.MANIFEST_FIRST_ROW_ID));
    }

    private static @Nullable EntryCounts countsOf(Map<Integer, Long> numbers) {
        long[] counts = new long[COUNT_FIELDS.size()];
        for (int i = 0; i < counts.length; i++) {
            counts[i] = numbers.getOrDefault(COUNT_FIELDS.get(i), -1L);
            if (counts[i] < 0) {
                return null;
            }
        }
        return new EntryCounts((int) counts[0], (int) counts[1], (int) counts[2], counts[3], counts[4], counts[5]);
    }

    private static FieldSummary readSummary(AvroShape shape, AvroInput input) {
        boolean containsNull = true;
        Boolean containsNaN = null;
        Bytes lower = null;
        Bytes upper = null;
        for (AvroShape field : shape.fields()) {
            if (!field.isPresent(input)) {
                continue;
            }
            switch (field.fieldId()) {
                case FieldIds.CONTAINS_NULL -> containsNull = field.readBoolean(input);
                case FieldIds.CONTAINS_NAN -> containsNaN = field.readBoolean(input);
                case FieldIds.LOWER_BOUND -> lower = new Bytes(field.readBytes(input));
                case FieldIds.UPPER_BOUND -> upper = new Bytes(field.readBytes(input));
                default -> field.skip(input);
            }
        }
        return new FieldSummary(containsNull, containsNaN, lower, upper);
    }

    /**
     * Writes a snapshot's list, and returns its location.
     *
     * @param manifests each with its counts
     * @param firstRowId the snapshot's, if it has row lineage
     */
    public static String write(
            ManifestWriter snapshot, @Nullable Long parentId, @Nullable Long firstRowId, List<ManifestFile> manifests) {
        int formatVersion = snapshot.metadata().formatVersion();
        Map<String, String> header = new LinkedHashMap<>();
        header.put("snapshot-id", Long.toString(snapshot.snapshotId()));
        header.put("parent-snapshot-id", String.valueOf(parentId));
        header.put("format-version", Integer.toString(formatVersion));
        if (formatVersion > 1) {
            header.put("sequence-number", Long.toString(snapshot.sequenceNumber()));
        }
        if (firstRowId != null) {
            header.put("first-row-id", firstRowId.toString());
        }
        AvroContainerWriter container = new AvroContainerWriter(ManifestSchemas.manifestList(formatVersion), header);
        manifests.forEach(manifest -> container.append(encode(manifest, formatVersion)));
        return snapshot.files().writeMetadata("snap-" + snapshot.snapshotId() + "-", ".avro", container.finish());
    }

    private static AvroOutput encode(ManifestFile manifest, int formatVersion) {
        AvroOutput output = new AvroOutput();
        output.writeString(manifest.path());
        output.writeLong(manifest.length());
        output.writeLong(manifest.specId());
        if (formatVersion > 1) {
            output.writeLong(manifest.holdsDeletes() ? 1 : 0);
            output.writeLong(manifest.sequenceNumber());
            output.writeLong(manifest.minSequenceNumber());
        }
        output.writeLong(manifest.addedSnapshotId());
        EntryCounts counts = requireNonNull(manifest.counts());
        output.writeLong(counts.addedFiles());
        output.writeLong(counts.existingFiles());
        output.writeLong(counts.deletedFiles());
        output.writeLong(counts.addedRows());
        output.writeLong(counts.existingRows());
        output.writeLong(counts.deletedRows());
        output.writeOptional(
                manifest.partitions().isEmpty() ? null : manifest.partitions(),
                summaries -> output.writeList(summaries, summary -> encode(summary, output)));
        if (formatVersion > 2) {
            output.writeOptionalLong(manifest.firstRowId());
        }
        return output;
    }

    private static void encode(FieldSummary summary, AvroOutput output) {
        output.writeBoolean(summary.containsNull());
        output.writeOptional(summary.containsNaN(), output::writeBoolean);
        output.writeOptional(summary.lower(), bound -> output.writeBytes(bound.array()));
        output.writeOptional(summary.upper(), bound -> output.writeBytes(bound.array()));
    }
}
