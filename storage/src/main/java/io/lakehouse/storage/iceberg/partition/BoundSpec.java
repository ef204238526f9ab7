package io.lakehouse.storage.iceberg.partition;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/**
 * A partition spec with the types that a schema gives it.
 *
 * @param results for each field of the spec, its id, name and type; the type is NULL where it cannot be known, and
 *     values of such a field stay as they were stored
 */
public record BoundSpec(PartitionSpec spec, List<Field> results) {
    public BoundSpec {
        results = List.copyOf(results);
    }

    /** Binds to the columns that {@code sources} finds by id. */
    public static BoundSpec of(PartitionSpec spec, IntFunction<Optional<Field>> sources) {
        List<Field> results = new ArrayList<>();
        for (SpecField field : spec.fields()) {
            DataType type = sources.apply(field.sourceId())
                    .map(Field::type)
                    .filter(field.transform()::accepts)
                    .map(field.transform()::resultType)
                    .orElse(field.isVoid() ? DataType.INTEGER : DataType.NULL);
            results.add(Field.of(field.id(), field.name(), type));
        }
        return new BoundSpec(spec, results);
    }

    public int id() {
        return spec.id();
    }

    public int size() {
        return results.size();
    }

    public SpecField field(int index) {
        return spec.fields().get(index);
    }

    public DataType type(int index) {
        return results.get(index).type();
    }

    /** Whether every field's type is known, as it must be to write a manifest. */
    public boolean isTyped() {
        return results.stream().noneMatch(result -> result.type().kind() == TypeKind.NULL);
    }
}
