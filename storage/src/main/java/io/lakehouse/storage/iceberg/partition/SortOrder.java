package io.lakehouse.storage.iceberg.partition;

import io.lakehouse.storage.iceberg.transform.Transform;
import java.util.List;

/** The order in which writers should put the rows of a file. */
public record SortOrder(int id, List<Key> keys) {
    public static final SortOrder UNSORTED = new SortOrder(0, List.of());

    public SortOrder {
        keys = List.copyOf(keys);
    }

    /** One value to sort by. */
    public record Key(Transform transform, List<Integer> sourceIds, boolean descending, boolean nullsFirst) {
        public Key {
            sourceIds = List.copyOf(sourceIds);
        }

        public int sourceId() {
            return sourceIds.get(0);
        }
    }
}
