package io.lakehouse.execution.spill;

import static java.util.Objects.requireNonNull;

import io.lakehouse.execution.memory.Evictable;
import io.lakehouse.execution.memory.QueryMemory;
import io.lakehouse.storage.spill.BatchCodec;
import io.lakehouse.storage.spill.SpillFile;
import io.lakehouse.storage.vector.Batch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Holds the rows that a query's operators put aside. Pages stay in memory while the budget has room, and go to disk,
 * oldest first, when this query or any other needs it. So an operator spills by keeping its rows in pages, and has
 * only to bound what it reserves. Closing the store deletes its files. Thread-safe.
 */
public final class PageStore implements Evictable, AutoCloseable {
    /** A file is deleted when its last page is freed, so several small ones give disk space back sooner. */
    private static final long FILE_BYTES = 256L << 20;

    private static final long MIN_PAGE_BYTES = 16 << 10;
    private static final long MAX_PAGE_BYTES = 1 << 20;
    private static final long PAGES_PER_LIMIT = 256;

    private final QueryMemory memory;
    private final Path directory;
    private final boolean forcesSpilling;
    private final Set<Page> resident = new LinkedHashSet<>();
    private final List<SpillFile> files = new ArrayList<>();
    private long spilledBytes;

    /** A store that forces spilling keeps no page in memory. */
    public PageStore(QueryMemory memory, Path directory, boolean forcesSpilling) {
        this.forcesSpilling = forcesSpilling;
        this.memory = memory;
        this.directory = directory;
        memory.evictWith(this);
    }

    public Page put(Batch batch) {
        Page page = new Page(this, batch.flatten());
        synchronized (this) {
            resident.add(page);
        }
        memory.addEvictable(page.bytes());
        if (forcesSpilling) {
            evict(Long.MAX_VALUE);
        }
        return page;
    }

    /** A size for pages at which a few dozen of them are a small part of the memory limit. */
    public long pageBytes() {
        return forcesSpilling
                ? MIN_PAGE_BYTES
                : Math.max(MIN_PAGE_BYTES, Math.min(MAX_PAGE_BYTES, memory.limit() / PAGES_PER_LIMIT));
    }

    /** Whether operators should put their rows in pages even when they need not, to test those paths. */
    public boolean forcesSpilling() {
        return forcesSpilling;
    }

    /** All that has been written to disk so far. */
    public synchronized long spilledBytes() {
        return spilledBytes;
    }

    Batch read(Page page) {
        byte[] bytes;
        synchronized (this) {
            if (page.batch != null) {
                return page.batch;
            }
            SpillFile.Block block = requireNonNull(page.block, "The page was freed");
            bytes = block.file().read(block);
        }
        return BatchCodec.decode(bytes, page.types(), page.size());
    }

    synchronized void free(Page page) {
        if (resident.remove(page)) {
            memory.removeEvictable(page.bytes());
        }
        SpillFile.Block block = page.block;
        if (block != null && block.file().releaseBlock() && files.remove(block.file())) {
            block.file().close();
        }
        page.batch = null;
        page.block = null;
    }

    @Override
    public synchronized void evict(long bytes) {
        Iterator<Page> pages = resident.iterator();
        long freed = 0;
        while (freed < bytes && pages.hasNext()) {
            Page page = pages.next();
            byte[] encoded = BatchCodec.encode(requireNonNull(page.batch));
            page.block = openFile().append(encoded, encoded.length);
            page.batch = null;
            pages.remove();
            memory.removeEvictable(page.bytes());
            spilledBytes += encoded.length;
            freed += page.bytes();
        }
    }

    private SpillFile openFile() {
        if (files.isEmpty() || files.get(files.size() - 1).length() >= FILE_BYTES) {
            files.add(new SpillFile(directory));
        }
        return files.get(files.size() - 1);
    }

    @Override
    public synchronized void close() {
        List.copyOf(resident).forEach(this::free);
        files.forEach(SpillFile::close);
        files.clear();
    }
}
