package io.lakehouse.execution.function;

import io.lakehouse.storage.type.DataType;

/** The types of decimal arithmetic. Operands may be integers, which count as {@link #asDecimal} says. */
public final class DecimalRules {
    private static final int MIN_QUOTIENT_SCALE = 6;
    private static final int MAX_QUOTIENT_SCALE = 12;
    private static final int MIN_ROUNDED_PRODUCT_SCALE = 18;

    private DecimalRules() {}

    /** The narrowest decimal that holds every value of an integer or decimal type. */
    public static DataType asDecimal(DataType type) {
        return switch (type.kind()) {
            case NULL -> DataType.decimal(1, 0);
            case TINYINT -> DataType.decimal(3, 0);
            case SMALLINT -> DataType.decimal(5, 0);
            case INTEGER -> DataType.decimal(10, 0);
            case BIGINT -> DataType.decimal(19, 0);
            case DECIMAL -> type;
            default -> throw new IllegalArgumentException(type + " is not an exact number");
        };
    }

    /** The number of digits before the point. */
    public static int integerDigits(DataType type) {
        return asDecimal(type).precision() - type.scale();
    }

    /** A decimal with these digits before and after the point, giving up the former beyond 38 in all. */
    public static DataType withDigits(int integerDigits, int scale) {
        return DataType.decimal(Math.max(1, Math.min(DataType.MAX_PRECISION, integerDigits + scale)), scale);
    }

    public static DataType common(DataType left, DataType right) {
        return withDigits(Math.max(integerDigits(left), integerDigits(right)), Math.max(left.scale(), right.scale()));
    }

    /** The type of a sum or difference of two values. */
    public static DataType addition(DataType left, DataType right) {
        DataType common = common(left, right);
        return withDigits(integerDigits(common) + 1, common.scale());
    }

    /** Exact, unless that needs over 38 digits and over 18 of them after the point. */
    public static DataType product(DataType left, DataType right) {
        int integerDigits = integerDigits(left) + integerDigits(right);
        int leastScale = Math.max(MIN_ROUNDED_PRODUCT_SCALE, Math.max(left.scale(), right.scale()));
        int room = Math.max(leastScale, DataType.MAX_PRECISION - integerDigits);
        return withDigits(integerDigits, Math.min(left.scale() + right.scale(), room));
    }

    /** Keeps 6 to 12 digits after the point, and never fewer than the dividend has. */
    public static DataType quotient(DataType left, DataType right) {
        int integerDigits = integerDigits(left) + right.scale();
        int scale = Math.min(MAX_QUOTIENT_SCALE, left.scale() + asDecimal(right).precision() + 1);
        // A dividend of 38 digits is nearly always a sum, whose type says nothing about its size.
        if (left.precision() < DataType.MAX_PRECISION) {
            scale = Math.min(scale, DataType.MAX_PRECISION - integerDigits);
        }
        return withDigits(integerDigits, Math.max(scale, Math.max(MIN_QUOTIENT_SCALE, left.scale())));
    }

    public static DataType remainder(DataType left, DataType right) {
        return withDigits(Math.min(integerDigits(left), integerDigits(right)), Math.max(left.scale(), right.scale()));
    }

    /** The type of SUM over a decimal. */
    public static DataType sum(DataType input) {
        return DataType.decimal(DataType.MAX_PRECISION, input.scale());
    }

    /** The type of AVG over a decimal. */
    public static DataType average(DataType input) {
        return quotient(input, DataType.BIGINT);
    }
}
