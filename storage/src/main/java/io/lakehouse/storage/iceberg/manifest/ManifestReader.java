package io.lakehouse.storage.iceberg.manifest;

import static io.lakehouse.storage.iceberg.manifest.FieldIds.required;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.file.FileFormat;
import io.lakehouse.storage.iceberg.avro.AvroContainer;
import io.lakehouse.storage.iceberg.avro.AvroInput;
import io.lakehouse.storage.iceberg.avro.AvroShape;
import io.lakehouse.storage.iceberg.partition.BoundSpec;
import io.lakehouse.storage.iceberg.partition.Partition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Decodes one manifest. Fields are found by id, and those that we do not know are passed over. */
final class ManifestReader {
    private final ManifestFile manifest;
    private final BoundSpec spec;
    private final Map<Partition, Partition> partitions = new HashMap<>();
    private int @Nullable [] partitionPositions;
    private String lastFormat = FileFormat.PARQUET.name();
    private long rowsGivenIds;

    /** Of the file that was read last. */
    private @Nullable Long storedFirstRowId;

    private ManifestReader(ManifestFile manifest, BoundSpec spec) {
        this.manifest = manifest;
        this.spec = spec;
    }

    static List<ManifestEntry> read(byte[] content, ManifestFile manifest, BoundSpec spec) {
        AvroContainer container = new AvroContainer(content);
        List<AvroShape> fields = container.shape().fields();
        ManifestReader reader = new ManifestReader(manifest, spec);
        List<ManifestEntry> entries = new ArrayList<>();
        container.forEachRecord(input -> entries.add(reader.readEntry(fields, input)));
        EntryCounts counts = manifest.counts();
        if (content.length < manifest.length()
                && (counts == null || entries.size() < counts.liveFiles() + counts.deletedFiles())) {
            throw corrupt("it has " + content.length + " of its " + manifest.length() + " bytes");
        }
        return Collections.unmodifiableList(entries);
    }

    private ManifestEntry readEntry(List<AvroShape> fields, AvroInput input) {
        ManifestEntry.Status status = null;
        long snapshotId = manifest.addedSnapshotId();
        Long dataSequence = null;
        Long fileSequence = null;
        ContentFile file = null;
        for (AvroShape field : fields) {
            if (!field.isPresent(input)) {
                continue;
            }
            switch (field.fieldId()) {
                case FieldIds.STATUS -> status = ManifestEntry.Status.of(field.readInt(input));
                case FieldIds.SNAPSHOT_ID -> snapshotId = field.readLong(input);
                case FieldIds.DATA_SEQUENCE_NUMBER -> dataSequence = field.readLong(input);
                case FieldIds.FILE_SEQUENCE_NUMBER -> fileSequence = field.readLong(input);
                case FieldIds.DATA_FILE -> file = readFile(field.fields(), input);
                default -> field.skip(input);
            }
        }
        return inherit(required(status, "status"), snapshotId, dataSequence, fileSequence, required(file, "data_file"));
    }

    private ManifestEntry inherit(
            ManifestEntry.Status status,
            long snapshotId,
            @Nullable Long dataSequence,
            @Nullable Long fileSequence,
            ContentFile file) {
        if (manifest.holdsDeletes() == (file.content() == FileContent.DATA)) {
            throw corrupt("it mixes data files and delete files");
        }
        boolean inherits = status == ManifestEntry.Status.ADDED || manifest.sequenceNumber() == 0;
        boolean live = status != ManifestEntry.Status.DELETED;
        if (dataSequence == null && !inherits && live) {
            throw corrupt("the existing file " + file.path() + " has no sequence number");
        }
        Long firstRowId = storedFirstRowId;
        if (firstRowId == null && live && !manifest.holdsDeletes() && manifest.firstRowId() != null) {
            firstRowId = manifest.firstRowId() + rowsGivenIds;
            rowsGivenIds += file.recordCount();
        }
        return new ManifestEntry(
                status,
                snapshotId,
                dataSequence != null ? dataSequence : manifest.sequenceNumber(),
                fileSequence == null && inherits ? Long.valueOf(manifest.sequenceNumber()) : fileSequence,
                firstRowId,
                file);
    }

    private ContentFile readFile(List<AvroShape> fields, AvroInput input) {
        FileFields file = new FileFields();
        for (AvroShape field : fields) {
            if (field.isPresent(input)) {
                readFileField(file, field, input);
            }
        }
        storedFirstRowId = file.firstRowId;
        return file.build();
    }

    private void readFileField(FileFields file, AvroShape field, AvroInput input) {
        switch (field.fieldId()) {
            case FieldIds.CONTENT -> file.content = FileContent.of(field.readInt(input));
            case FieldIds.FILE_PATH -> file.path = field.readString(input);
            case FieldIds.FILE_FORMAT -> file.format = sharedFormat(field.readString(input));
            case FieldIds.PARTITION -> file.partition = readPartition(field.fields(), input);
            case FieldIds.RECORD_COUNT -> file.recordCount = field.readLong(input);
            case FieldIds.FILE_SIZE -> file.length = field.readLong(input);
            case FieldIds.COLUMN_SIZES -> file.columnSizes = MetricMap.readCounts(field, input);
            case FieldIds.VALUE_COUNTS -> file.valueCounts = MetricMap.readCounts(field, input);
            case FieldIds.NULL_COUNTS -> file.nullCounts = MetricMap.readCounts(field, input);
            case FieldIds.NAN_COUNTS -> file.nanCounts = MetricMap.readCounts(field, input);
            case FieldIds.LOWER_BOUNDS -> file.lowerBounds = MetricMap.readBounds(field, input);
            case FieldIds.UPPER_BOUNDS -> file.upperBounds = MetricMap.readBounds(field, input);
            case FieldIds.SPLIT_OFFSETS -> file.splitOffsets = field.readList(input, AvroShape::readLong);
            case FieldIds.EQUALITY_IDS -> file.equalityIds = field.readList(input, AvroShape::readInt);
            case FieldIds.SORT_ORDER_ID -> file.sortOrderId = field.readInt(input);
            case FieldIds.FIRST_ROW_ID -> file.firstRowId = field.readLong(input);
            case FieldIds.REFERENCED_DATA_FILE -> file.referencedDataFile = field.readString(input);
            case FieldIds.CONTENT_OFFSET -> file.contentOffset = field.readLong(input);
            case FieldIds.CONTENT_SIZE -> file.contentSize = field.readLong(input);
            case FieldIds.KEY_METADATA -> {
                if (field.readBytes(input).length > 0) {
                    throw new LakehouseException(ErrorCode.UNSUPPORTED, "encrypted files are not supported");
                }
            }
            default -> field.skip(input);
        }
    }

    private String sharedFormat(String format) {
        if (!format.equals(lastFormat)) {
            lastFormat = format;
        }
        return lastFormat;
    }

    /** The files of one partition share one object. */
    private Partition readPartition(List<AvroShape> stored, AvroInput input) {
        if (partitionPositions == null) {
            partitionPositions = PartitionValues.match(stored, spec);
        }
        return partitions.computeIfAbsent(
                PartitionValues.read(stored, partitionPositions, spec, input), Function.identity());
    }

    private static LakehouseException corrupt(String problem) {
        return new LakehouseException(ErrorCode.CORRUPT_DATA, problem);
    }

    /** The fields of one file, as far as they have been read. */
    private static final class FileFields {
        FileContent content = FileContent.DATA;

        @Nullable
        String path;

        String format = "";

        @Nullable
        Partition partition;

        long recordCount = -1;
        long length;
        MetricMap columnSizes = MetricMap.EMPTY;
        MetricMap valueCounts = MetricMap.EMPTY;
        MetricMap nullCounts = MetricMap.EMPTY;
        MetricMap nanCounts = MetricMap.EMPTY;
        MetricMap lowerBounds = MetricMap.EMPTY;
        MetricMap upperBounds = MetricMap.EMPTY;
        List<Long> splitOffsets = List.of();
        List<Integer> equalityIds = List.of();

        @Nullable
        Integer sortOrderId;

        @Nullable
        Long firstRowId;

        @Nullable
        String referencedDataFile;

        @Nullable
        Long contentOffset;

        @Nullable
        Long contentSize;

        ContentFile build() {
            if (recordCount < 0) {
                throw corrupt("the file " + path + " has no record count");
            }
            if (content == FileContent.EQUALITY_DELETES && equalityIds.isEmpty()) {
                throw corrupt("the equality deletes in " + path + " name no columns");
            }
            return new ContentFile(
                    content,
                    required(path, "file_path"),
                    format,
                    required(partition, "partition"),
                    recordCount,
                    length,
                    new FileMetrics(columnSizes, valueCounts, nullCounts, nanCounts, lowerBounds, upperBounds),
                    splitOffsets,
                    equalityIds,
                    sortOrderId,
                    content == FileContent.POSITION_DELETES ? referencedDataFile : null,
                    format.equalsIgnoreCase("puffin") ? blob() : null);
        }

        private ContentFile.Blob blob() {
            required(referencedDataFile, "referenced_data_file");
            return new ContentFile.Blob(
                    required(contentOffset, "content_offset"), required(contentSize, "content_size_in_bytes"));
        }
    }
}
