package io.lakehouse.execution.function.comparison;

import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.type.Values;
import io.lakehouse.storage.variant.CanonicalVariant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Compares boxed values by content. Maps ignore the order of their entries, and variants how they are encoded. */
public final class NestedComparison {
    private NestedComparison() {}

    /** Whether values of the type cannot be compared by their bits. */
    public static boolean isNeededFor(DataType type) {
        return type.kind().isNested() || type.kind() == TypeKind.VARIANT;
    }

    /** Whether the type has an order: maps and variants, and what holds them, have only equality. */
    public static boolean isOrdered(DataType type) {
        return type.kind() != TypeKind.MAP
                && type.kind() != TypeKind.VARIANT
                && type.children().stream().allMatch(child -> isOrdered(child.type()));
    }

    /** An object whose {@code equals} is IS NOT DISTINCT FROM. */
    public static @Nullable Object key(DataType type, @Nullable Object value) {
        if (value == null) {
            return null;
        }
        return switch (type.kind()) {
            // Adding zero turns the negative zero into the positive one.
            case REAL, DOUBLE -> (Double) value + 0.0;
            case VARIANT -> CanonicalVariant.of((Bytes) value);
            case ARRAY, STRUCT -> {
                List<@Nullable Object> keys = new ArrayList<>((List<?>) value);
                for (int i = 0; i < keys.size(); i++) {
                    keys.set(i, key(memberType(type, i), keys.get(i)));
                }
                yield keys;
            }
            case MAP -> {
                Map<@Nullable Object, @Nullable Object> entries = valuesByKey(type, value);
                entries.replaceAll((key, entryValue) -> key(type.childType(1), entryValue));
                yield entries;
            }
            default -> value;
        };
    }

    /** SQL's {@code =}: false if any parts differ, else null if any part is null. */
    static @Nullable Boolean equal(DataType type, @Nullable Object left, @Nullable Object right) {
        if (left == null || right == null) {
            return null;
        }
        if (!type.kind().isNested()) {
            return Objects.equals(key(type, left), key(type, right));
        }
        if (type.kind() != TypeKind.MAP) {
            return membersEqual(type, (List<?>) left, (List<?>) right);
        }
        Map<@Nullable Object, @Nullable Object> first = valuesByKey(type, left);
        Map<@Nullable Object, @Nullable Object> second = valuesByKey(type, right);
        if (!first.keySet().equals(second.keySet())) {
            return false;
        }
        List<?> matching = first.keySet().stream().map(second::get).toList();
        return membersEqual(DataType.array(type.childType(1)), new ArrayList<>(first.values()), matching);
    }

    /** The order of the first parts that differ; null if a null comes before those. */
    static @Nullable Integer order(@Nullable Object left, @Nullable Object right) {
        if (left == null || right == null) {
            return null;
        }
        if (!(left instanceof List<?> first && right instanceof List<?> second)) {
            return Values.compare(left, right);
        }
        for (int i = 0; i < Math.min(first.size(), second.size()); i++) {
            Integer order = order(first.get(i), second.get(i));
            if (order == null || order != 0) {
                return order;
            }
        }
        return Integer.compare(first.size(), second.size());
    }

    private static @Nullable Boolean membersEqual(DataType type, List<?> left, List<?> right) {
        if (left.size() != right.size()) {
            return false;
        }
        boolean unknown = false;
        for (int i = 0; i < left.size(); i++) {
            Boolean equal = equal(memberType(type, i), left.get(i), right.get(i));
            if (equal != null && !equal) {
                return false;
            }
            unknown |= equal == null;
        }
        return unknown ? null : true;
    }

    private static DataType memberType(DataType type, int index) {
        return type.childType(type.kind() == TypeKind.STRUCT ? index : 0);
    }

    private static Map<@Nullable Object, @Nullable Object> valuesByKey(DataType type, Object map) {
        Map<@Nullable Object, @Nullable Object> values = new HashMap<>();
        for (Object entry : (List<?>) map) {
            values.put(key(type.childType(0), ((List<?>) entry).get(0)), ((List<?>) entry).get(1));
        }
        return values;
    }
}
