package io.lakehouse.storage.hudi.slice;

import io.lakehouse.storage.hudi.timeline.GroupId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One version of a file group: a base file, logs in the order in which they apply, or both. */
public record FileSlice(GroupId group, Optional<GroupFile> base, List<GroupFile> logs) {
    public FileSlice {
        logs = List.copyOf(logs);
    }

    /** A file group that has no file yet. */
    public static FileSlice empty(GroupId group) {
        return new FileSlice(group, Optional.empty(), List.of());
    }

    public FileSlice withoutLogs() {
        return new FileSlice(group, base, List.of());
    }

    public List<GroupFile> files() {
        return Stream.concat(base.stream(), logs.stream()).toList();
    }

    public long length() {
        return files().stream().mapToLong(file -> file.stored().length()).sum();
    }
}
