package io.lakehouse.storage.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.lakehouse.storage.io.Locations;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The JVM-wide caches that can answer in a file's place. Each is bounded by itself. This takes out of them what is of
 * no more use, so that the heap of a long-running process follows the size of its tables and not of their past.
 * Forgetting is always safe.
 */
public final class SharedCaches {
    /** A sweep looks at every entry, so it waits for several versions. */
    private static final int VERSIONS_PER_SWEEP = 32;

    private static final int MAX_TABLES = 10_000;
    private static final List<Registered<?>> CACHES = new CopyOnWriteArrayList<>();
    private static final Cache<String, Progress> PROGRESS = register(
            Caffeine.newBuilder()
                    .executor(Runnable::run)
                    .maximumSize(MAX_TABLES)
                    .build(),
            directory -> directory);

    private SharedCaches() {}

    private record Registered<K>(Cache<K, ?> cache, Function<K, String> locationOf) {
        void forget(Predicate<String> isUnwanted) {
            cache.asMap().keySet().removeIf(key -> isUnwanted.test(locationOf.apply(key)));
        }

        long count(Predicate<String> isCounted) {
            return cache.asMap().keySet().stream()
                    .map(locationOf)
                    .filter(isCounted)
                    .count();
        }
    }

    /** The version of a table that was seen last, and how many have been seen since the last sweep. */
    private record Progress(Object version, int count) {}

    /**
     * For a cache of which the JVM has one: it is never let go.
     *
     * @param locationOf the file that an entry was made from, or the directory of the table that it describes
     */
    public static <K, V> Cache<K, V> register(Cache<K, V> cache, Function<K, String> locationOf) {
        CACHES.add(new Registered<>(cache, locationOf));
        return cache;
    }

    /**
     * Notes the newest version of a table. Now and then it forgets the files below the directory that are not in use.
     *
     * @param version any small value that tells it from the version before
     * @param inUse the locations that this version needs, as far as they are known without reading a file
     */
    public static void noteVersion(String directory, Object version, Supplier<Set<String>> inUse) {
        Progress last = PROGRESS.getIfPresent(directory);
        if (last != null && last.version().equals(version)) {
            return;
        }
        int count = last == null ? 1 : last.count() + 1;
        PROGRESS.put(directory, new Progress(version, count % VERSIONS_PER_SWEEP));
        if (count == VERSIONS_PER_SWEEP) {
            String prefix = Locations.child(directory, "");
            Set<String> kept = inUse.get();
            forget(location -> location.startsWith(prefix) && !kept.contains(location));
        }
    }

    /** For a table that has been dropped or moved. */
    public static void forgetTable(String directory) {
        String prefix = Locations.child(directory, "");
        forget(location -> location.equals(directory) || location.startsWith(prefix));
    }

    public static void forget(Predicate<String> isUnwanted) {
        CACHES.forEach(registered -> registered.forget(isUnwanted));
    }

    /** How many entries are of these locations. */
    public static long count(Predicate<String> isCounted) {
        return CACHES.stream()
                .mapToLong(registered -> registered.count(isCounted))
                .sum();
    }

    /** As a restart does. */
    public static void clear() {
        CACHES.forEach(registered -> registered.cache().invalidateAll());
    }
}
