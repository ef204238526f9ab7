package io.lakehouse.storage.cache;

import com.github.benmanes.caffeine.cache.Cache;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Knows the JVM-wide caches that can answer in a file's place, so that a test can forget them as a restart does. */
public final class SharedCaches {
    private static final List<Cache<?, ?>> CACHES = new CopyOnWriteArrayList<>();

    private SharedCaches() {}

    /** For a cache of which the JVM has one: it is never let go. */
    public static <K, V> Cache<K, V> register(Cache<K, V> cache) {
        CACHES.add(cache);
        return cache;
    }

    public static void clear() {
        CACHES.forEach(Cache::invalidateAll);
    }
}
