package io.lakehouse.storage.iceberg.scan;

import io.lakehouse.storage.cache.SharedCaches;
import io.lakehouse.storage.file.FieldMatching;
import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.iceberg.deletes.DeleteIndex;
import io.lakehouse.storage.iceberg.deletes.DeleteReader;
import io.lakehouse.storage.iceberg.deletes.FileDeletes;
import io.lakehouse.storage.iceberg.manifest.ContentFile;
import io.lakehouse.storage.iceberg.manifest.ManifestEntry;
import io.lakehouse.storage.iceberg.manifest.ManifestFile;
import io.lakehouse.storage.iceberg.manifest.Manifests;
import io.lakehouse.storage.iceberg.metadata.SnapshotEntry;
import io.lakehouse.storage.iceberg.metadata.TableMetadata;
import io.lakehouse.storage.iceberg.partition.SortOrder;
import io.lakehouse.storage.iceberg.partition.Terms;
import io.lakehouse.storage.iceberg.schema.NameMapping;
import io.lakehouse.storage.iceberg.schema.ReservedFields;
import io.lakehouse.storage.iceberg.schema.TableSchema;
import io.lakehouse.storage.iceberg.store.DirectoryMetadataStore;
import io.lakehouse.storage.iceberg.store.TableState;
import io.lakehouse.storage.snapshot.HiddenColumns;
import io.lakehouse.storage.snapshot.Origin;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.ScanTask;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.snapshot.SortField;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One snapshot of a table, read with one of its schemas. */
public final class IcebergSnapshot implements Snapshot {

    private final TableState table;
    private final Optional<SnapshotEntry> entry;
    private final TableSchema schema;
    private final Manifests manifests;
    private final DeleteReader deleteReader;
    private @Nullable FieldMatching fieldMatching;

    /** With no entry, the table has no rows. */
    public IcebergSnapshot(TableState table, Optional<SnapshotEntry> entry, TableSchema schema) {
        this.table = table;
        this.entry = entry;
        this.schema = schema;
        manifests = table.manifests(schema);
        deleteReader = table.deleteReader(schema);
    }

    public TableState table() {
        return table;
    }

    public Optional<SnapshotEntry> entry() {
        return entry;
    }

    public TableSchema tableSchema() {
        return schema;
    }

    public Manifests manifests() {
        return manifests;
    }

    public List<ManifestFile> manifestFiles() {
        List<ManifestFile> listed = entry.map(manifests::of).orElse(List.of());
        entry.map(SnapshotEntry::id)
                .filter(id -> table.metadata().refs().values().stream()
                        .anyMatch(ref -> ref.isBranch() && ref.snapshotId() == id))
                .ifPresent(head -> SharedCaches.noteVersion(
                        table.place().location(), table.metadata().lastUpdatedMillis(), this::filesInUse));
        return listed;
    }

    /** A head's parent counts too, since the manifests that a commit has rewritten may not have been read yet. */
    private Set<String> filesInUse() {
        TableMetadata metadata = table.metadata();
        Set<String> locations = new HashSet<>();
        for (String ref : metadata.refs().keySet()) {
            metadata.head(ref).stream()
                    .flatMap(head -> metadata.ancestry(head).limit(2))
                    .forEach(snapshot -> manifests.forEachKnownFile(snapshot, locations::add));
        }
        return locations;
    }

    /** The live entries of every manifest, of data and of deletes. */
    public Stream<ManifestEntry> liveEntries() {
        return manifestFiles().stream().flatMap(manifests::liveEntries);
    }

    @Override
    public String name() {
        return table.name();
    }

    @Override
    public Schema schema() {
        return schema.columns();
    }

    @Override
    public List<ScanTask> planFiles(Filter filter, ScanMetrics metrics) {
        return Collections.unmodifiableList(
                new ScanPlanner(this, new DeleteIndex(deleteReader), filter, metrics).plan());
    }

    /** Every data file of the manifests that pass the test, with its deletes. */
    public List<DataFileTask> filesIn(Predicate<ManifestFile> wanted) {
        List<ManifestFile> data = manifestFiles().stream()
                .filter(manifest -> !manifest.holdsDeletes() && wanted.test(manifest))
                .toList();
        if (data.isEmpty()) {
            return List.of();
        }
        Stream<ManifestFile> deletes = manifestFiles().stream().filter(ManifestFile::holdsDeletes);
        return new ScanPlanner(this, new DeleteIndex(deleteReader), Filter.TRUE, new ScanMetrics())
                .plan(Stream.concat(deletes, data.stream()).toList());
    }

    /** Other engines would read a moved table's files in their old place. */
    @Override
    public Optional<Origin> origin() {
        if (table.files().hasMoved()) {
            return Optional.empty();
        }
        // A catalog may point to a numbered file too, and would not see a commit to the directory.
        boolean needsCatalog = !(table.metadataStore() instanceof DirectoryMetadataStore)
                || table.stored().readOnlyReason() != null;
        TableSchema recorded = entry.map(SnapshotEntry::schemaId)
                .map(table.metadata().definitions()::schema)
                .orElseGet(table.metadata()::schema);
        OptionalLong version = entry.stream().mapToLong(SnapshotEntry::id).findAny();
        return Optional.of(new Origin("iceberg", table.place().location(), needsCatalog, version, recorded.columns()));
    }

    /** What the manifest tells of a field. The bounds of a geometry are corners of a box, not binary values. */
    public ColumnStatistics statistics(ContentFile file, Field field) {
        boolean hidden = field.id() > table.metadata().definitions().lastColumnId();
        return hidden || schema.spatialTypes().containsKey(field.id())
                ? ColumnStatistics.UNKNOWN
                : file.statistics(field);
    }

    @Override
    public synchronized FieldMatching fieldMatching() {
        if (fieldMatching == null) {
            fieldMatching =
                    FieldMatching.byId(NameMapping.namesById(table.metadata().properties()));
        }
        return fieldMatching;
    }

    /** The task for a file that is not committed yet, and so has no row ids and no deletes. */
    public DataFileTask pendingTask(ContentFile file) {
        ManifestEntry pending = ManifestEntry.added(0, 0, file);
        FileDeletes none = new FileDeletes(deleteReader, file.path(), List.of(), List.of());
        return new DataFileTask(this, manifests.spec(file.partition().specId()), pending, none);
    }

    @Override
    public List<Field> hiddenColumns() {
        List<Field> hidden = new ArrayList<>(List.of(HiddenColumns.FILE, HiddenColumns.POSITION));
        if (table.metadata().hasRowLineage()) {
            hidden.addAll(ReservedFields.LINEAGE);
        }
        return hidden;
    }

    @Override
    public List<PartitionField> partitioning() {
        return table.metadata().definitions().spec().fields().stream()
                .filter(field -> !field.isVoid() && hasField(field.sourceId()))
                .map(field -> Terms.toSql(field.transform(), field.sourceId(), schema()))
                .toList();
    }

    @Override
    public List<SortField> sortOrder() {
        return usableSortOrder().keys().stream()
                .map(key -> new SortField(
                        Terms.toSql(key.transform(), key.sourceId(), schema()), !key.descending(), key.nullsFirst()))
                .toList();
    }

    /** The table's order if we can compute it. Writers may ignore an order, so otherwise it is none. */
    public SortOrder usableSortOrder() {
        SortOrder order = table.metadata().definitions().sortOrder();
        boolean usable = order.keys().stream().allMatch(key -> key.transform().isKnown() && hasField(key.sourceId()));
        return usable ? order : SortOrder.UNSORTED;
    }

    private boolean hasField(int id) {
        return schema().findById(id).isPresent();
    }

    /** The identifier fields, unless one of them is nested. */
    @Override
    public List<Field> key() {
        List<Field> key = schema.identifierFieldIds().stream()
                .flatMap(id -> schema.columns().fields().stream().filter(column -> column.id() == id))
                .toList();
        return key.size() == schema.identifierFieldIds().size() ? key : List.of();
    }

    @Override
    public OptionalLong estimatedRowCount() {
        if (entry.isEmpty()) {
            return OptionalLong.of(0);
        }
        long deleted = entry.get().count("total-position-deletes").orElse(0);
        return entry.get().count("total-records").stream()
                .map(records -> Math.max(0, records - deleted))
                .findAny();
    }
}
