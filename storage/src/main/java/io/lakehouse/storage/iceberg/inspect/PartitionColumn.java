package io.lakehouse.storage.iceberg.inspect;

import io.lakehouse.storage.iceberg.manifest.Manifests;
import io.lakehouse.storage.iceberg.partition.BoundSpec;
import io.lakehouse.storage.iceberg.partition.Partition;
import io.lakehouse.storage.iceberg.partition.PartitionSpec;
import io.lakehouse.storage.iceberg.scan.IcebergSnapshot;
import io.lakehouse.storage.snapshot.Relation;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The {@code partition} column: a ROW with every field that any of the table's specs has had. */
final class PartitionColumn {
    private final Manifests manifests;
    private final NavigableMap<Integer, Field> fields = new TreeMap<>();

    PartitionColumn(IcebergSnapshot snapshot) {
        manifests = snapshot.manifests();
        for (PartitionSpec known : snapshot.table().metadata().definitions().specs()) {
            BoundSpec spec = manifests.spec(known.id());
            for (int i = 0; i < spec.size(); i++) {
                if (!spec.field(i).isVoid() && spec.type(i).kind() != TypeKind.NULL) {
                    include(spec.results().get(i));
                }
            }
        }
    }

    private void include(Field field) {
        boolean taken = fields.values().stream().anyMatch(other -> other.name().equalsIgnoreCase(field.name()));
        fields.putIfAbsent(field.id(), taken ? field.withName(field.name() + "_" + field.id()) : field);
    }

    /** Adds nothing if the table was never partitioned. */
    <T> void addTo(Relation<T> table, Function<T, Partition> partitionOf) {
        if (!fields.isEmpty()) {
            table.add(
                    "partition",
                    DataType.struct(List.copyOf(fields.values())),
                    item -> valueOf(partitionOf.apply(item)));
        }
    }

    private Object valueOf(Partition partition) {
        List<Field> own = manifests.spec(partition.specId()).results();
        List<@Nullable Object> values = new ArrayList<>();
        for (Field field : fields.values()) {
            int index = own.stream()
                    .map(result -> result.withName(field.name()))
                    .toList()
                    .indexOf(field);
            values.add(index < 0 ? null : partition.values().get(index));
        }
        return values;
    }
}
