package io.lakehouse.storage.write;

import io.lakehouse.storage.snapshot.SortField;
import java.util.List;

/** How compaction orders the rows of each partition. */
public sealed interface Clustering {
    /** By the table's own sort order, if it has one. */
    record AsWritten() implements Clustering {}

    /** By columns or members of structs, without transforms. */
    record Sorted(List<SortField> fields) implements Clustering {}

    /** Along a Z-order curve through columns or members of structs, each given as a path of names. */
    record ZOrdered(List<List<String>> columns) implements Clustering {}
}
