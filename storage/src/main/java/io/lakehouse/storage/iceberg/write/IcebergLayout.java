package io.lakehouse.storage.iceberg.write;

import io.lakehouse.storage.file.DataFileWriter;
import io.lakehouse.storage.file.WriterOptions;
import io.lakehouse.storage.file.formats.DataFiles;
import io.lakehouse.storage.iceberg.metadata.TableMetadata;
import io.lakehouse.storage.iceberg.metadata.TableProperties;
import io.lakehouse.storage.iceberg.partition.BoundSpec;
import io.lakehouse.storage.iceberg.partition.Partition;
import io.lakehouse.storage.iceberg.partition.SpecField;
import io.lakehouse.storage.iceberg.scan.IcebergSnapshot;
import io.lakehouse.storage.iceberg.schema.ReservedFields;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.OutputFile;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.write.FileLayout;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Places new rows by a table's current spec and sort order. */
final class IcebergLayout implements FileLayout {
    private final IcebergSnapshot snapshot;
    private final TableMetadata metadata;

    IcebergLayout(IcebergSnapshot snapshot) {
        this.snapshot = snapshot;
        metadata = snapshot.table().metadata();
    }

    @Override
    public ObjectStore store() {
        return snapshot.table().place().store();
    }

    @Override
    public List<Vector> partitionValues(Batch rows) {
        BoundSpec spec = spec();
        List<Vector> values = new ArrayList<>();
        for (int i = 0; i < spec.size(); i++) {
            SpecField field = spec.field(i);
            values.add(
                    field.isVoid()
                            ? ConstantVector.of(spec.type(i), null, rows.size())
                            : field.transform().apply(source(rows, field.sourceId())));
        }
        return values;
    }

    @Override
    public List<Vector> sortValues(Batch rows) {
        return snapshot.usableSortOrder().keys().stream()
                .map(key -> key.transform().apply(source(rows, key.sourceId())))
                .toList();
    }

    /** A column or a member of a struct, null wherever a struct around it is. */
    private Vector source(Batch rows, int fieldId) {
        List<Field> path = snapshot.schema().pathTo(fieldId);
        Vector vector = rows.column(snapshot.schema().fields().indexOf(path.get(0)));
        for (int depth = 1; depth < path.size(); depth++) {
            int member = path.get(depth - 1).type().children().indexOf(path.get(depth));
            vector = ((StructVector) vector.flatten()).field(member).masked(vector.validity());
        }
        return vector;
    }

    @Override
    public long targetFileBytes() {
        return TableProperties.TARGET_FILE_BYTES.of(metadata);
    }

    @Override
    public List<CarriedColumn> carriedColumns() {
        if (!metadata.hasRowLineage()) {
            return List.of();
        }
        return List.of(
                new CarriedColumn(ReservedFields.ROW_ID, true),
                new CarriedColumn(ReservedFields.LAST_UPDATED_SEQUENCE_NUMBER, false));
    }

    @Override
    public DataFileWriter create(List<@Nullable Object> partition, List<Field> carried) {
        List<Field> fields = new ArrayList<>(snapshot.schema().fields());
        fields.addAll(carried);
        WriterOptions options = WriteProperties.writerOptions(metadata);
        OutputFile output = snapshot.table().newOutputFiles().createData(spec(), partitionOf(partition), ".parquet");
        return DataFiles.create(output, new Schema(fields), options);
    }

    Partition partitionOf(List<@Nullable Object> values) {
        return new Partition(spec().id(), values);
    }

    BoundSpec spec() {
        return snapshot.manifests().spec(metadata.definitions().specId());
    }
}
