package io.lakehouse.execution.function;

import static java.util.stream.Collectors.joining;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a call's arguments while it is planned.
 *
 * @param constants the boxed values, by position, of the arguments that are literals other than NULL
 */
public record Arguments(List<DataType> types, Map<Integer, Object> constants) {
    public Arguments {
        types = types.stream().map(DataType::plain).toList();
        constants = Map.copyOf(constants);
    }

    public static Arguments of(List<DataType> types) {
        return new Arguments(types, Map.of());
    }

    public static Arguments of(DataType... types) {
        return of(List.of(types));
    }

    public int count() {
        return types.size();
    }

    public DataType type(int index) {
        return types.get(index);
    }

    public TypeKind kind(int index) {
        return types.get(index).kind();
    }

    public @Nullable Object constant(int index) {
        return constants.get(index);
    }

    @Override
    public String toString() {
        return types.stream().map(DataType::toString).collect(joining(", ", "(", ")"));
    }
}
