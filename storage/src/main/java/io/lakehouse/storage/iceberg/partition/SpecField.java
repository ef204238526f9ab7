package io.lakehouse.storage.iceberg.partition;

import io.lakehouse.storage.iceberg.transform.Transform;
import java.util.List;

/**
 * One part of a partition spec.
 *
 * @param sourceIds one column, for every transform that we know
 */
public record SpecField(int id, String name, Transform transform, List<Integer> sourceIds) {
    public SpecField {
        sourceIds = List.copyOf(sourceIds);
    }

    public int sourceId() {
        return sourceIds.get(0);
    }

    public boolean isVoid() {
        return transform.equals(Transform.alwaysNull());
    }

    /** Whether both derive the same values, whatever their ids and names. */
    public boolean isEquivalent(SpecField other) {
        return transform.equals(other.transform) && sourceIds.equals(other.sourceIds);
    }
}
