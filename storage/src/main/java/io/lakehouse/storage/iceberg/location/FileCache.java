package io.lakehouse.storage.iceberg.location;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.lakehouse.storage.cache.SharedCaches;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What was parsed from files that never change, shared by every connection and bounded by one budget. Iceberg never
 * writes such a file twice under one name.
 */
public final class FileCache {
    private static final long MAX_BYTES =
            Math.min(512L << 20, Runtime.getRuntime().maxMemory() / 8);
    private static final int ENTRY_OVERHEAD_BYTES = 512;

    private static final Cache<Key<?>, Sized> CACHE = SharedCaches.register(
            Caffeine.newBuilder()
                    .executor(Runnable::run)
                    .maximumWeight(MAX_BYTES)
                    .<Key<?>, Sized>weigher((key, sized) -> (int) Math.min(Integer.MAX_VALUE, sized.bytes()))
                    .build(),
            Key::location);

    private FileCache() {}

    /**
     * Names a value: the resolved location of its file, and whatever else decides how the file is read.
     *
     * @param <V> the type of the value
     */
    public interface Key<V> {
        String location();

        /** About how much heap the value keeps alive. */
        long sizeOf(V value);
    }

    private record Sized(Object value, long bytes) {}

    public static boolean holds(Key<?> key) {
        return CACHE.asMap().containsKey(key);
    }

    /** Empty unless it is in the cache. */
    @SuppressWarnings("unchecked") // Each value is under a key of its type.
    public static <V> Optional<V> find(Key<V> key) {
        return Optional.ofNullable(CACHE.getIfPresent(key)).map(sized -> (V) sized.value());
    }

    /** Threads that want the same value wait for one loader, which must not use this cache itself. */
    @SuppressWarnings("unchecked") // Only this method stores values, each under a key of its type.
    public static <V> V get(Key<V> key, Supplier<V> loader) {
        Sized sized = CACHE.get(key, unused -> {
            V value = loader.get();
            return new Sized(value, ENTRY_OVERHEAD_BYTES + key.sizeOf(value));
        });
        return (V) sized.value();
    }
}
