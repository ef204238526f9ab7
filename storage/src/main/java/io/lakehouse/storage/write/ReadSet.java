package io.lakehouse.storage.write;

import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.snapshot.FileTask;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What a session has read of its table: the filters of its scans, and the files that they gave. Thread-safe. */
final class ReadSet {
    private final Set<Filter> filters = ConcurrentHashMap.newKeySet();
    private final Map<String, FileTask> files = new ConcurrentHashMap<>();

    void record(Filter filter, List<FileTask> tasks) {
        filters.add(filter);
        tasks.forEach(task -> files.putIfAbsent(task.location(), MaskedTask.unmasked(task)));
    }

    boolean isEmpty() {
        return filters.isEmpty();
    }

    /** Passes every row that some scan might have returned. */
    Filter filter() {
        return Filter.or(List.copyOf(filters));
    }

    /** The format's task for the file that a row handle names. */
    FileTask file(String location) {
        FileTask file = files.get(location);
        if (file == null) {
            throw new IllegalArgumentException("No scan of this session has read " + location);
        }
        return file;
    }
}
