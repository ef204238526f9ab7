package io.lakehouse.planner.api;

import io.lakehouse.storage.type.DataType;
import org.jspecify.annotations.Nullable;

/** The value bound to a {@code ?}, boxed as {@link io.lakehouse.storage.type.TypeKind} describes. */
public record Parameter(DataType type, @Nullable Object value) {
    /** A null that fits any place. */
    public static final Parameter NULL = new Parameter(DataType.NULL, null);
}
