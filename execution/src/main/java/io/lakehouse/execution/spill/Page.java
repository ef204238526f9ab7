package io.lakehouse.execution.spill;

import io.lakehouse.storage.spill.SpillFile;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An immutable batch that its {@link PageStore} keeps in memory or on disk. Thread-safe. */
public final class Page {
    private final PageStore store;
    private final List<DataType> types;
    private final int size;
    private final long bytes;

    // Guarded by the store. At most one of them is set.
    @Nullable
    Batch batch;

    SpillFile.@Nullable Block block;

    Page(PageStore store, Batch batch) {
        this.store = store;
        this.types = batch.columns().stream().map(Vector::type).toList();
        this.size = batch.size();
        this.bytes = batch.retainedBytes();
        this.batch = batch;
    }

    /** The number of rows. */
    public int size() {
        return size;
    }

    /** The heap that the rows take when they are in memory. */
    public long bytes() {
        return bytes;
    }

    /** The rows, as flat vectors. */
    public Batch read() {
        return store.read(this);
    }

    /** Reads the page for the last time. */
    public Batch take() {
        Batch rows = read();
        free();
        return rows;
    }

    /** Gives back the page's memory or disk space. May be called more than once. */
    public void free() {
        store.free(this);
    }

    List<DataType> types() {
        return types;
    }

    public static long totalRows(List<Page> pages) {
        return pages.stream().mapToLong(Page::size).sum();
    }

    public static long totalBytes(List<Page> pages) {
        return pages.stream().mapToLong(Page::bytes).sum();
    }
}
