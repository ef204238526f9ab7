package io.lakehouse.storage.snapshot;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds a table in memory from a list of items, one row each.
 *
 * @param <T> what a row describes
 */
public final class Relation<T> {
    public static final DataType TEXT_MAP = DataType.map(DataType.VARCHAR, DataType.VARCHAR);

    private final List<Field> fields = new ArrayList<>();
    private final List<Function<T, @Nullable Object>> values = new ArrayList<>();

    public void add(String name, DataType type, Function<T, @Nullable Object> value) {
        fields.add(Field.of(name, type));
        values.add(value);
    }

    public void addText(String name, Function<T, @Nullable Object> value) {
        add(name, DataType.VARCHAR, value);
    }

    public void addBigint(String name, Function<T, @Nullable Number> value) {
        add(name, DataType.BIGINT, item -> {
            Number number = value.apply(item);
            return number == null ? null : Long.valueOf(number.longValue());
        });
    }

    public void addTime(String name, ToLongFunction<T> epochMillis) {
        add(name, DataType.TIMESTAMP_TZ, item -> TimeUnit.MILLISECONDS.toMicros(epochMillis.applyAsLong(item)));
    }

    /** A map, boxed as a value of a MAP column. */
    public static Object boxed(Map<String, ?> map) {
        return map.entrySet().stream()
                .map(entry -> List.of(entry.getKey(), entry.getValue()))
                .toList();
    }

    public Snapshot over(String name, Supplier<Stream<T>> items) {
        return MemorySnapshot.ofRows(
                name, new Schema(fields), () -> items.get().map(this::row).toList());
    }

    private List<@Nullable Object> row(T item) {
        List<@Nullable Object> row = new ArrayList<>(values.size());
        values.forEach(value -> row.add(value.apply(item)));
        return row;
    }
}
