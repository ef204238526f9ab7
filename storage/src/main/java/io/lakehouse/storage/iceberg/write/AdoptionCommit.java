package io.lakehouse.storage.iceberg.write;

import io.lakehouse.storage.adoption.AdoptedFile;
import io.lakehouse.storage.adoption.Adoption;
import io.lakehouse.storage.bitmap.PositionSet;
import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.file.FieldMatching;
import io.lakehouse.storage.file.WrittenFile;
import io.lakehouse.storage.file.formats.DataFiles;
import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.iceberg.deletes.PositionDeleteFiles;
import io.lakehouse.storage.iceberg.deletes.PuffinWriter;
import io.lakehouse.storage.iceberg.location.OutputFiles;
import io.lakehouse.storage.iceberg.manifest.ContentFile;
import io.lakehouse.storage.iceberg.manifest.FileContent;
import io.lakehouse.storage.iceberg.metadata.MetadataUpdate;
import io.lakehouse.storage.iceberg.metadata.Operation;
import io.lakehouse.storage.iceberg.metadata.SnapshotEntry;
import io.lakehouse.storage.iceberg.metadata.SnapshotRef;
import io.lakehouse.storage.iceberg.metadata.TableMetadata;
import io.lakehouse.storage.iceberg.partition.BoundSpec;
import io.lakehouse.storage.iceberg.partition.Partition;
import io.lakehouse.storage.iceberg.partition.PartitionSpec;
import io.lakehouse.storage.iceberg.partition.SortOrder;
import io.lakehouse.storage.iceberg.partition.Terms;
import io.lakehouse.storage.iceberg.produce.SnapshotProducer;
import io.lakehouse.storage.iceberg.scan.DataFileTask;
import io.lakehouse.storage.iceberg.scan.IcebergSnapshot;
import io.lakehouse.storage.iceberg.schema.ReservedFields;
import io.lakehouse.storage.io.InputFile;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.table.TablePlace;
import io.lakehouse.storage.type.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Makes the snapshot that lists existing files, and writes their deleted rows in the table's own form. */
final class AdoptionCommit {
    private final IcebergSnapshot parent;
    private final TableMetadata metadata;
    private final Adoption adoption;
    private final OutputFiles output;
    private final Map<List<PartitionField>, BoundSpec> specs = new HashMap<>();

    /** The parent is empty, and has the definition that was made for the files. */
    AdoptionCommit(IcebergSnapshot parent, Adoption adoption, OutputFiles output) {
        this.parent = parent;
        this.adoption = adoption;
        this.output = output;
        metadata = parent.table().metadata();
    }

    List<MetadataUpdate> produce() {
        TablePlace place = parent.table().place();
        Function<AdoptedFile, WrittenFile> describer =
                adoption.describer(parent.schema(), place.store(), place.location());
        ColumnMetrics metrics = new ColumnMetrics(metadata);
        SnapshotProducer producer = new SnapshotProducer(
                parent,
                output,
                highestStored(ReservedFields.ROW_ID, TableMetadata::nextRowId) + 1,
                highestStored(ReservedFields.LAST_UPDATED_SEQUENCE_NUMBER, TableMetadata::lastSequenceNumber) + 1);
        Map<ContentFile, PositionSet> deleted = new LinkedHashMap<>();
        for (AdoptedFile file : adoption.files()) {
            ContentFile data = describe(file, describer.apply(file), metrics);
            producer.add(data);
            if (!file.deleted().isEmpty()) {
                deleted.put(data, file.deleted());
            }
        }
        writeDeletes(deleted).forEach(producer::add);
        if (metadata.snapshots().isEmpty() && metadata.lastSequenceNumber() == 0) {
            producer.note(SnapshotEntry.FIRST, "true");
        }
        boolean onlyAdds = deleted.isEmpty() && metadata.head(SnapshotRef.MAIN).isEmpty();
        return producer.produce(onlyAdds ? Operation.APPEND : Operation.OVERWRITE, SnapshotRef.MAIN);
    }

    private ContentFile describe(AdoptedFile file, WrittenFile described, ColumnMetrics metrics) {
        BoundSpec spec = specs.computeIfAbsent(List.copyOf(file.partition().keySet()), this::specOf);
        Iterator<@Nullable Object> known = file.partition().values().iterator();
        List<@Nullable Object> values = new ArrayList<>();
        spec.spec().fields().forEach(field -> values.add(field.isVoid() ? null : known.next()));
        Optional<ContentFile> own =
                file.origin() instanceof DataFileTask task ? Optional.of(task.file()) : Optional.empty();
        boolean isSorted = own.isPresent() && file.origin().followsLayout();
        return new ContentFile(
                FileContent.DATA,
                described.location(),
                file.origin().format().name(),
                new Partition(spec.id(), values),
                described.rowCount(),
                described.length(),
                own.map(ContentFile::metrics).orElseGet(() -> metrics.of(described)),
                own.map(ContentFile::splitOffsets).orElse(List.of()),
                List.of(),
                (isSorted ? parent.usableSortOrder() : SortOrder.UNSORTED).id(),
                null,
                null);
    }

    /** The current spec if it has exactly these fields, or else another that has. */
    private BoundSpec specOf(List<PartitionField> fields) {
        if (fields.equals(adoption.source().partitioning())) {
            return parent.manifests().spec(metadata.definitions().specId());
        }
        PartitionSpec found = metadata.definitions().specs().stream()
                .filter(spec -> fields.equals(spec.fields().stream()
                        .filter(field -> !field.isVoid())
                        .map(field -> Terms.toSql(field.transform(), field.sourceId(), parent.schema()))
                        .toList()))
                .findFirst()
                .orElseThrow(() -> adoption.kind().refusal("some of its files are partitioned by " + fields));
        return parent.manifests().spec(found.id());
    }

    private List<ContentFile> writeDeletes(Map<ContentFile, PositionSet> deleted) {
        if (deleted.isEmpty() || metadata.formatVersion() < 3) {
            List<ContentFile> files = new ArrayList<>();
            deleted.forEach((data, positions) -> files.add(PositionDeleteFiles.write(
                    output,
                    parent.manifests().spec(data.partition().specId()),
                    data.partition(),
                    Map.of(data.path(), positions))));
            return files;
        }
        try (PuffinWriter puffin = new PuffinWriter(output)) {
            deleted.forEach((data, positions) -> puffin.add(data.path(), data.partition(), positions));
            return puffin.finish();
        }
    }

    /**
     * At least the highest value that any file stores in a column of row lineage, or -1 if none has the column. Readers
     * prefer stored values, so the table's own must start above them.
     */
    private long highestStored(Field column, ToLongFunction<TableMetadata> counter) {
        List<AdoptedFile> holders = adoption.files().stream()
                .filter(file -> file.stored().schema().findById(column.id()).isPresent())
                .toList();
        if (!holders.isEmpty() && adoption.source() instanceof IcebergSnapshot source) {
            return counter.applyAsLong(source.table().metadata());
        }
        return holders.stream().mapToLong(file -> highestIn(file, column)).max().orElse(-1);
    }

    private long highestIn(AdoptedFile file, Field column) {
        InputFile input = parent.table().place().store().open(file.location());
        try (DataFileReader reader = DataFiles.open(file.origin().format(), input, FieldMatching.byId())) {
            ColumnStatistics statistics = reader.statistics(List.of(column));
            if (statistics.upper() instanceof Long highest) {
                return highest;
            }
            if (statistics.isAllNull()) {
                return -1;
            }
            throw adoption.kind().refusal(file.location() + " stores the " + column.name() + " of another table");
        }
    }
}
