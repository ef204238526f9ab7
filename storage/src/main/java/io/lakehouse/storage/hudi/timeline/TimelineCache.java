package io.lakehouse.storage.hudi.timeline;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.lakehouse.storage.cache.SharedCaches;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.StoredObject;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The parsed files of timelines, none of which ever changes. Thread-safe. */
public final class TimelineCache {
    private static final int BYTES_PER_ENTRY = 1 << 10;
    private static final long MAX_ENTRIES =
            Math.min(200_000, Runtime.getRuntime().maxMemory() / 16 / BYTES_PER_ENTRY);

    private final Cache<StoredObject, CommitMetadata> commits = SharedCaches.register(
            Caffeine.newBuilder()
                    .executor(Runnable::run)
                    .maximumWeight(MAX_ENTRIES)
                    .<StoredObject, CommitMetadata>weigher((file, commit) -> (int) (file.length() >> 8) + 1)
                    .build(),
            StoredObject::location);
    private final Cache<StoredObject, List<Action>> archives = SharedCaches.register(
            Caffeine.newBuilder()
                    .executor(Runnable::run)
                    .maximumWeight(MAX_ENTRIES)
                    .<StoredObject, List<Action>>weigher((file, actions) -> actions.size() + 1)
                    .build(),
            StoredObject::location);

    private final Cache<StoredObject, Map<String, CommitMetadata>> archivedCommits = SharedCaches.register(
            Caffeine.newBuilder()
                    .executor(Runnable::run)
                    .maximumWeight(MAX_ENTRIES)
                    .<StoredObject, Map<String, CommitMetadata>>weigher((file, byTime) -> byTime.values().stream()
                            .mapToInt(commit -> commit.files().size() + 1)
                            .sum())
                    .build(),
            StoredObject::location);

    Map<String, CommitMetadata> archivedCommits(
            StoredObject file, Function<StoredObject, Map<String, CommitMetadata>> reader) {
        return archivedCommits.get(file, reader);
    }

    CommitMetadata commit(ObjectStore store, StoredObject file) {
        return commits.get(file, unused -> CommitMetadata.parse(file.location(), store.readAll(file.location())));
    }

    List<Action> archive(StoredObject file, Function<StoredObject, List<Action>> reader) {
        return archives.get(file, reader);
    }
}
