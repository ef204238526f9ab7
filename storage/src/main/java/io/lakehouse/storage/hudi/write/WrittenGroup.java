package io.lakehouse.storage.hudi.write;

import io.lakehouse.storage.hudi.slice.FileSlice;
import io.lakehouse.storage.hudi.timeline.WriteStat;
import java.util.List;

/**
 * A file group as a session has left it.
 *
 * @param stats what the commit adds to it: a base file, or some logs
 */
record WrittenGroup(FileSlice slice, List<WriteStat> stats) {
    boolean hasNewBaseFile() {
        return slice.logs().isEmpty();
    }

    long newBytes() {
        return stats.stream().mapToLong(WriteStat::length).sum();
    }
}
