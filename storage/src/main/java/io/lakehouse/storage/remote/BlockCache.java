package io.lakehouse.storage.remote;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Blocks of remote files, present or on their way, and which file a version names. Thread-safe.
 *
 * <p>The least recently used entry goes first. A policy that favours frequent entries would turn away the blocks that
 * were fetched ahead and have not been read yet.
 */
public final class BlockCache {
    private static final int ENTRY_OVERHEAD_BYTES = 512;

    private final long capacity;
    private final Map<Object, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);
    private long size;

    private record Entry(
            @Nullable RemoteFile file, @Nullable CompletableFuture<byte[]> block, long bytes) {}

    private record BlockKey(RemoteFile file, int index) {}

    private record VersionKey(String name, String version) {}

    public BlockCache(long capacity) {
        this.capacity = capacity;
    }

    long capacity() {
        return capacity;
    }

    /** The bytes held now. */
    public synchronized long size() {
        return size;
    }

    public synchronized Optional<RemoteFile> find(String name, String version) {
        return Optional.ofNullable(entries.get(new VersionKey(name, version))).map(Entry::file);
    }

    public synchronized void remember(RemoteFile file, String version) {
        add(new VersionKey(file.name(), version), new Entry(file, null, ENTRY_OVERHEAD_BYTES));
    }

    /** Makes the next opening ask the store, because the file has been replaced. */
    public synchronized void forget(RemoteFile file) {
        for (Iterator<Entry> all = entries.values().iterator(); all.hasNext(); ) {
            Entry entry = all.next();
            if (file.equals(entry.file())) {
                size -= entry.bytes();
                all.remove();
            }
        }
    }

    /** Keeps the whole blocks among the last bytes of a file. */
    public void addTail(RemoteFile file, byte[] tail) {
        long tailStart = file.length() - tail.length;
        if (tail.length > capacity / 2) {
            return;
        }
        for (int index = file.blockCount() - 1; index >= 0 && file.start(index) >= tailStart; index--) {
            byte[] block = new byte[file.blockLength(index)];
            System.arraycopy(tail, (int) (file.start(index) - tailStart), block, 0, block.length);
            put(new BlockKey(file, index), CompletableFuture.completedFuture(block));
        }
    }

    /** The block's present entry, or else the offered one, which the caller must then complete. */
    synchronized CompletableFuture<byte[]> claim(RemoteFile file, int index, CompletableFuture<byte[]> offered) {
        BlockKey key = new BlockKey(file, index);
        Entry entry = entries.get(key);
        CompletableFuture<byte[]> present = entry == null ? null : entry.block();
        if (present != null && !present.isCompletedExceptionally()) {
            return present;
        }
        put(key, offered);
        return offered;
    }

    private synchronized void put(BlockKey key, CompletableFuture<byte[]> block) {
        add(key, new Entry(null, block, (long) ENTRY_OVERHEAD_BYTES + key.file().blockLength(key.index())));
    }

    public synchronized void clear() {
        entries.clear();
        size = 0;
    }

    private void add(Object key, Entry entry) {
        Entry replaced = entries.put(key, entry);
        size += entry.bytes() - (replaced == null ? 0 : replaced.bytes());
        for (Iterator<Entry> oldest = entries.values().iterator(); size > capacity; oldest.remove()) {
            size -= oldest.next().bytes();
        }
    }
}
