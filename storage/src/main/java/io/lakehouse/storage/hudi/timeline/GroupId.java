package io.lakehouse.storage.hudi.timeline;

import java.util.Comparator;

/** Names a file group: the versions of one set of records. */
public record GroupId(String partition, String fileId) implements Comparable<GroupId> {
    private static final Comparator<GroupId> ORDER =
            Comparator.comparing(GroupId::partition).thenComparing(GroupId::fileId);

    @Override
    public int compareTo(GroupId other) {
        return ORDER.compare(this, other);
    }

    /** The path below the table's directory of a file of this group. */
    public String pathOf(String fileName) {
        return partition.isEmpty() ? fileName : partition + "/" + fileName;
    }
}
