package io.lakehouse.storage.iceberg.scan;

import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.file.FieldMatching;
import io.lakehouse.storage.file.FileFormat;
import io.lakehouse.storage.file.formats.DataFiles;
import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.iceberg.deletes.FileDeletes;
import io.lakehouse.storage.iceberg.manifest.ContentFile;
import io.lakehouse.storage.iceberg.manifest.ManifestEntry;
import io.lakehouse.storage.iceberg.partition.BoundSpec;
import io.lakehouse.storage.iceberg.partition.Partition;
import io.lakehouse.storage.iceberg.partition.PartitionPruner;
import io.lakehouse.storage.iceberg.partition.SortOrder;
import io.lakehouse.storage.iceberg.partition.SpecField;
import io.lakehouse.storage.iceberg.partition.Terms;
import io.lakehouse.storage.iceberg.schema.ReservedFields;
import io.lakehouse.storage.iceberg.transform.Transform;
import io.lakehouse.storage.snapshot.ColumnSource;
import io.lakehouse.storage.snapshot.FileTask;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.TypeKind;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A live data file of a snapshot. */
public record DataFileTask(IcebergSnapshot snapshot, BoundSpec spec, ManifestEntry entry, FileDeletes deletes)
        implements FileTask {
    public ContentFile file() {
        return entry.file();
    }

    @Override
    public String location() {
        return file().path();
    }

    @Override
    public long length() {
        return file().length();
    }

    @Override
    public long rowCount() {
        return file().recordCount();
    }

    @Override
    public int rowGroupCount() {
        return file().splitOffsets().size();
    }

    @Override
    public Partition partition() {
        return file().partition();
    }

    @Override
    public boolean followsLayout() {
        SortOrder order = snapshot.usableSortOrder();
        return spec.id() == snapshot.table().metadata().definitions().specId()
                && (order.keys().isEmpty() || Objects.equals(file().sortOrderId(), order.id()));
    }

    @Override
    public ColumnStatistics statistics(Field field) {
        return snapshot.statistics(file(), field);
    }

    @Override
    public Filter residual(Filter filter) {
        return FileTask.super.residual(
                spec.size() == 0 ? filter : new PartitionPruner(spec, filter).residual(partition()));
    }

    @Override
    public ColumnSource source(Field column) {
        Long firstRowId = entry.firstRowId();
        if (column.id() == ReservedFields.ROW_ID.id()) {
            return firstRowId == null
                    ? ColumnSource.STORED
                    : new ColumnSource.StoredElse(new ColumnSource.Position(firstRowId));
        }
        if (column.id() == ReservedFields.LAST_UPDATED_SEQUENCE_NUMBER.id()) {
            return firstRowId == null
                    ? ColumnSource.STORED
                    : new ColumnSource.StoredElse(new ColumnSource.Constant(entry.dataSequenceNumber()));
        }
        for (int i = 0; i < spec.size(); i++) {
            if (isIdentityOf(i, column)) {
                return new ColumnSource.Constant(partition().values().get(i));
            }
        }
        return ColumnSource.STORED;
    }

    private boolean isIdentityOf(int index, Field column) {
        SpecField field = spec.field(index);
        return field.sourceId() == column.id()
                && field.transform().equals(Transform.identity())
                && spec.type(index).kind() != TypeKind.NULL
                && snapshot.schema().pathTo(column.id()).size() <= 1;
    }

    @Override
    public DataFileReader open() {

        FieldMatching matching = snapshot.fieldMatching();
        // Another table, or a later commit that imports files, may use the same name for other content.
        String version = snapshot.table().metadata().uuid() + " " + entry.snapshotId() + " " + length();
        return DataFiles.open(format(), snapshot.table().files().open(location(), version), matching);
    }

    @Override
    public FileFormat format() {
        return Damage.locating(storedAt(), () -> FileFormat.named(file().format()));
    }

    @Override
    public String storedAt() {
        return snapshot.table().files().resolve(location());
    }

    @Override
    public Map<PartitionField, @Nullable Object> partitionValues() {
        Map<PartitionField, @Nullable Object> values = new LinkedHashMap<>();
        for (int i = 0; i < spec.size(); i++) {
            SpecField field = spec.field(i);
            if (!field.isVoid()
                    && field.transform().isKnown()
                    && snapshot.schema().findById(field.sourceId()).isPresent()) {
                values.put(
                        Terms.toSql(field.transform(), field.sourceId(), snapshot.schema()),
                        partition().values().get(i));
            }
        }
        return values;
    }
}
