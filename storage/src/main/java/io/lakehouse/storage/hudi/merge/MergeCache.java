package io.lakehouse.storage.hudi.merge;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.lakehouse.storage.cache.SharedCaches;
import io.lakehouse.storage.hudi.log.LogBlock;
import io.lakehouse.storage.hudi.slice.FileSlice;
import io.lakehouse.storage.hudi.slice.GroupFile;
import io.lakehouse.storage.io.StoredObject;
import java.util.List;
import java.util.function.Supplier;

/**
 * What has been worked out from files that never change: the blocks of logs, and which rows of a slice win. The latter
 * is to a slice what a deletion vector is to a file, and holds no column values. Thread-safe.
 */
public final class MergeCache {
    private static final long MAX_BYTES =
            Math.min(64L << 20, Runtime.getRuntime().maxMemory() / 32);

    /** Most of a block's header is its schema. */
    private static final int BLOCK_BYTES = 2 << 10;

    private final Cache<StoredObject, List<LogBlock>> blocks = SharedCaches.register(
            Caffeine.newBuilder()
                    .executor(Runnable::run)
                    .maximumWeight(MAX_BYTES / BLOCK_BYTES)
                    .<StoredObject, List<LogBlock>>weigher((file, found) -> found.size() + 1)
                    .build(),
            StoredObject::location);

    private final Cache<PlanKey, MergePlan> plans = SharedCaches.register(
            Caffeine.newBuilder()
                    .executor(Runnable::run)
                    .maximumWeight(MAX_BYTES / BLOCK_BYTES)
                    .<PlanKey, MergePlan>weigher((key, plan) -> (int) (plan.retainedBytes() / BLOCK_BYTES)
                            + plan.blocks().size()
                            + 1)
                    .build(),
            PlanKey::location);

    private record PlanKey(FileSlice slice, List<LogBlock> liveBlocks, Object rule) {
        String location() {
            List<GroupFile> files = slice.files();
            return files.isEmpty() ? "" : files.get(files.size() - 1).location();
        }
    }

    List<LogBlock> blocks(StoredObject log, Supplier<List<LogBlock>> reader) {
        return getOrMake(blocks, log, reader);
    }

    MergePlan plan(FileSlice slice, List<LogBlock> liveBlocks, MergeColumns columns, Supplier<MergePlan> planner) {
        return getOrMake(plans, new PlanKey(slice, liveBlocks, columns.rule()), planner);
    }

    /** Not under the cache's lock, where one query's reading and cancellation would reach another. */
    private static <K, V> V getOrMake(Cache<K, V> cache, K key, Supplier<V> maker) {
        V value = cache.getIfPresent(key);
        if (value == null) {
            value = maker.get();
            cache.put(key, value);
        }
        return value;
    }
}
