package io.lakehouse.storage.iceberg.partition;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A partition: a spec and one boxed value for each of its fields. Equal by value, with NaN equal to itself. */
public record Partition(int specId, List<@Nullable Object> values) {}
