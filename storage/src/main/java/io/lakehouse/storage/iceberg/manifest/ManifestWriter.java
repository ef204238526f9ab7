package io.lakehouse.storage.iceberg.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.avro.AvroContainerWriter;
import io.lakehouse.storage.iceberg.avro.AvroOutput;
import io.lakehouse.storage.iceberg.location.OutputFiles;
import io.lakehouse.storage.iceberg.metadata.TableMetadata;
import io.lakehouse.storage.iceberg.metadata.TableProperties;
import io.lakehouse.storage.iceberg.partition.BoundSpec;
import io.lakehouse.storage.iceberg.partition.LayoutJson;
import io.lakehouse.storage.iceberg.partition.PartitionSpec;
import io.lakehouse.storage.iceberg.schema.SchemaJson;
import io.lakehouse.storage.iceberg.schema.TableSchema;
import io.lakehouse.storage.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes the manifests of one snapshot.
 *
 * @param schema types the partition values
 * @param sequenceNumber the snapshot's; added files that have it leave it to be inherited
 */
public record ManifestWriter(
        TableMetadata metadata, TableSchema schema, OutputFiles files, long snapshotId, long sequenceNumber) {
    /** Version 1 requires the field, and nothing reads it. */
    private static final long UNUSED_BLOCK_SIZE = 64L << 20;

    /**
     * Writes entries, all of one spec and all either data or deletes, to as many manifests as their size calls for.
     */
    public List<ManifestFile> write(List<ManifestEntry> entries) {
        return write(entries, TableProperties.TARGET_MANIFEST_BYTES.of(metadata));
    }

    /** As {@link #write}, but to one manifest. There must be an entry. */
    public ManifestFile writeWhole(List<ManifestEntry> entries) {
        return write(entries, Long.MAX_VALUE).get(0);
    }

    private List<ManifestFile> write(List<ManifestEntry> entries, long targetLength) {
        List<ManifestFile> manifests = new ArrayList<>();
        int next = 0;
        while (next < entries.size()) {
            int first = next;
            BoundSpec spec = specOf(entries.get(first).file());
            AvroContainerWriter container = start(spec, entries.get(first).file());
            do {
                container.append(encode(entries.get(next++), spec));
            } while (next < entries.size() && container.length() < targetLength);
            manifests.add(finish(container, spec, entries.subList(first, next)));
        }
        return manifests;
    }

    private BoundSpec specOf(ContentFile file) {
        BoundSpec spec = metadata.definitions().bind(file.partition().specId(), schema);
        if (!spec.isTyped()) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    "Cannot change " + file.path() + ": it is partitioned by a transform that is not known");
        }
        return spec;
    }

    private AvroContainerWriter start(BoundSpec spec, ContentFile first) {
        Map<String, String> header = new LinkedHashMap<>();
        TableSchema recorded = schemaFor(spec.spec());
        header.put("schema", new String(Json.toBytes(SchemaJson.write(recorded)), UTF_8));
        header.put("schema-id", Integer.toString(recorded.id()));
        header.put("partition-spec", LayoutJson.writeSpecFields(spec.spec()).toString());
        header.put("partition-spec-id", Integer.toString(spec.id()));
        header.put("format-version", Integer.toString(metadata.formatVersion()));
        if (metadata.formatVersion() > 1) {
            header.put("content", first.content() == FileContent.DATA ? "data" : "deletes");
        }
        return new AvroContainerWriter(ManifestSchemas.manifest(metadata.formatVersion(), spec), header);
    }

    /** Readers may bind the header's spec to the header's schema, which must then have columns dropped since. */
    private TableSchema schemaFor(PartitionSpec spec) {
        return spec.fields().stream()
                .filter(field -> !field.isVoid()
                        && schema.columns().findById(field.sourceId()).isEmpty())
                .findFirst()
                .flatMap(field -> metadata.definitions().schemaWith(field.sourceId(), schema))
                .orElse(schema);
    }

    private ManifestFile finish(AvroContainerWriter container, BoundSpec spec, List<ManifestEntry> entries) {
        byte[] content = container.finish();
        long minSequenceNumber = entries.stream()
                .filter(ManifestEntry::isLive)
                .mapToLong(ManifestEntry::dataSequenceNumber)
                .min()
                .orElse(sequenceNumber);
        return new ManifestFile(
                files.writeMetadata("", "-m0.avro", content),
                content.length,
                spec.id(),
                entries.get(0).file().content() != FileContent.DATA,
                sequenceNumber,
                minSequenceNumber,
                snapshotId,
                EntryCounts.of(entries),
                FieldSummary.of(spec, entries),
                null);
    }

    private AvroOutput encode(ManifestEntry entry, BoundSpec spec) {
        AvroOutput output = new AvroOutput();
        output.writeLong(entry.status().code());
        if (metadata.formatVersion() == 1) {
            output.writeLong(entry.snapshotId());
        } else {
            boolean inherits =
                    entry.status() == ManifestEntry.Status.ADDED && entry.dataSequenceNumber() == sequenceNumber;
            output.writeOptionalLong(entry.snapshotId());
            output.writeOptionalLong(inherits ? null : Long.valueOf(entry.dataSequenceNumber()));
            output.writeOptionalLong(inherits ? null : entry.fileSequenceNumber());
            output.writeLong(entry.file().content().code());
        }
        encodeFile(entry.file(), spec, output);
        if (metadata.formatVersion() > 2) {
            ContentFile.Blob blob = entry.file().blob();
            output.writeOptionalLong(entry.firstRowId());
            output.writeOptional(blob, present -> output.writeLong(present.offset()));
            output.writeOptional(blob, present -> output.writeLong(present.length()));
        }
        return output;
    }

    private void encodeFile(ContentFile file, BoundSpec spec, AvroOutput output) {
        output.writeString(file.path());
        output.writeString(file.format());
        PartitionValues.write(file.partition(), spec, output);
        output.writeLong(file.recordCount());
        output.writeLong(file.length());
        if (metadata.formatVersion() == 1) {
            output.writeLong(UNUSED_BLOCK_SIZE);
        }
        FileMetrics metrics = file.metrics();
        metrics.columnSizes().writeTo(output);
        metrics.valueCounts().writeTo(output);
        metrics.nullCounts().writeTo(output);
        metrics.nanCounts().writeTo(output);
        metrics.lowerBounds().writeTo(output);
        metrics.upperBounds().writeTo(output);
        encodeNumbers(file.splitOffsets(), output);
        output.writeOptionalLong(file.sortOrderId());
        if (metadata.formatVersion() > 1) {
            encodeNumbers(file.equalityIds(), output);
            output.writeOptional(file.referencedDataFile(), output::writeString);
        }
    }

    private static void encodeNumbers(List<? extends Number> numbers, AvroOutput output) {
        output.writeOptional(
                numbers.isEmpty() ? null : numbers,
                present -> output.writeList(present, number -> output.writeLong(number.longValue())));
    }
}
