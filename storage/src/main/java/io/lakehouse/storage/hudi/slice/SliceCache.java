package io.lakehouse.storage.hudi.slice;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.lakehouse.storage.cache.SharedCaches;
import io.lakehouse.storage.hudi.timeline.Action;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The slices of each table's newest version, which spares listing its partitions until it commits again. Thread-safe.
 */
public final class SliceCache {
    private static final long MAX_FILES = 200_000;

    private final Cache<String, Entry> entries = SharedCaches.register(
            Caffeine.newBuilder()
                    .executor(Runnable::run)
                    .maximumWeight(MAX_FILES)
                    .<String, Entry>weigher((location, entry) -> entry.commits().size()
                            + entry.slices().stream()
                                    .mapToInt(slice -> slice.logs().size() + 1)
                                    .sum())
                    .build(),
            directory -> directory);

    private record Entry(List<Action> commits, List<FileSlice> slices) {
        Set<String> locations() {
            return Stream.concat(
                            commits.stream().map(commit -> commit.file().location()),
                            slices.stream()
                                    .flatMap(slice -> slice.files().stream())
                                    .map(GroupFile::location))
                    .collect(Collectors.toSet());
        }
    }

    List<FileSlice> slices(String location, List<Action> commits, Supplier<List<FileSlice>> finder) {
        Entry entry = entries.getIfPresent(location);
        if (entry == null || !entry.commits().equals(commits)) {
            entry = new Entry(commits, finder.get());
            entries.put(location, entry);
            SharedCaches.noteVersion(location, commits.hashCode(), entry::locations);
        }
        return entry.slices();
    }
}
