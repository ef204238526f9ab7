package io.lakehouse.storage.variant;

import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import java.math.BigDecimal;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One encoding for all variants that are equal: fields in order, and each number in one form whatever its width. */
public final class CanonicalVariant {
    private CanonicalVariant() {}

    public static Bytes of(Bytes encoded) {
        VariantBuilder builder = new VariantBuilder();
        append(Variant.of(encoded), builder);
        return builder.build();
    }

    private static void append(Variant value, VariantBuilder builder) {
        switch (value.shape()) {
            case OBJECT -> {
                builder.startObject();
                IntStream.range(0, value.size()).forEach(i -> append(value.child(i), builder.key(value.fieldName(i))));
                builder.end();
            }
            case ARRAY -> {
                builder.startArray();
                IntStream.range(0, value.size()).forEach(i -> append(value.child(i), builder));
                builder.end();
            }
            case NULL, SCALAR -> builder.append(value.scalarType(), scalar(value.scalarType(), value.scalar()));
        }
    }

    private static @Nullable Object scalar(DataType type, @Nullable Object value) {
        if (value instanceof Double number) {
            // Adding zero turns the negative zero into the positive one.
            return number + 0.0;
        }
        if (value instanceof BigDecimal decimal) {
            BigDecimal shortest = decimal.stripTrailingZeros();
            return shortest.setScale(Math.max(0, shortest.scale()));
        }
        return value instanceof Number number && type.kind().isInteger()
                ? BigDecimal.valueOf(number.longValue())
                : value;
    }
}
