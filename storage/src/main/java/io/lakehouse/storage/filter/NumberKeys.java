package io.lakehouse.storage.filter;

import io.lakehouse.storage.type.DataType;
import java.math.BigDecimal;

/** Maps the values of the INT, LONG and DOUBLE layouts to longs that compare as SQL compares the values. */
final class NumberKeys {
    private NumberKeys() {}

    static long of(DataType type, Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal.setScale(type.scale()).unscaledValue().longValueExact();
        }
        return value instanceof Double number ? of(number) : ((Number) value).longValue();
    }

    /** Adding zero turns -0.0 into 0.0, and every NaN has the same bits, above those of infinity. */
    static long of(double value) {
        long bits = Double.doubleToLongBits(value + 0.0);
        return bits ^ ((bits >> 63) & Long.MAX_VALUE);
    }
}
