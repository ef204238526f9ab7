package io.lakehouse.storage.type;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * SQL's order on boxed values. {@link TypeKind} says how each type is boxed. Boxed values serve literals, bounds and
 * partition values; rows travel in vectors.
 */
public final class Values {
    private Values() {}

    /** Compares two values of one type. Null is highest, and nested values compare part by part. */
    public static int compare(@Nullable Object left, @Nullable Object right) {
        if (left == null || right == null) {
            return Boolean.compare(left == null, right == null);
        }
        if (left instanceof Long value) {
            return value.compareTo((Long) right);
        }
        if (left instanceof Integer value) {
            return value.compareTo((Integer) right);
        }
        if (left instanceof String value) {
            return compareStrings(value, (String) right);
        }
        if (left instanceof Double value) {
            return compareDoubles(value, (Double) right);
        }
        if (left instanceof BigDecimal value) {
            return value.compareTo((BigDecimal) right);
        }
        if (left instanceof Bytes value) {
            return value.compareTo((Bytes) right);
        }
        if (left instanceof Boolean value) {
            return value.compareTo((Boolean) right);
        }
        return compareLists((List<?>) left, (List<?>) right);
    }

    /** NaN equals itself and is highest; the two zeros are equal. */
    public static int compareDoubles(double left, double right) {
        return left == right ? 0 : Double.compare(left, right);
    }

    /** Orders by code point, which is also the order of the UTF-8 bytes. */
    public static int compareStrings(String left, String right) {
        int common = Math.min(left.length(), right.length());
        for (int i = 0; i < common; i++) {
            if (left.charAt(i) != right.charAt(i)) {
                return Integer.compare(left.codePointAt(i), right.codePointAt(i));
            }
        }
        return Integer.compare(left.length(), right.length());
    }

    private static int compareLists(List<?> left, List<?> right) {
        int common = Math.min(left.size(), right.size());
        for (int i = 0; i < common; i++) {
            int order = compare(left.get(i), right.get(i));
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(left.size(), right.size());
    }
}
