package io.lakehouse.execution.spill;

import io.lakehouse.execution.memory.FlatSizes;
import io.lakehouse.execution.rows.Batches;
import io.lakehouse.storage.vector.Batch;
import java.util.ArrayList;
import java.util.List;

/** Turns batches of any size into pages of a good size, in order. Not thread-safe. */
public final class PageWriter {
    private final PageStore store;
    private final List<Page> pages = new ArrayList<>();
    private final List<Batch> pending = new ArrayList<>();
    private int pendingRows;
    private long pendingBytes;

    public PageWriter(PageStore store) {
        this.store = store;
    }

    public void add(Batch batch) {
        FlatSizes.split(batch, store.pageBytes(), this::addPiece);
    }

    private void addPiece(Batch batch) {
        Batch flat = batch.flatten();
        pending.add(flat);
        pendingRows += batch.size();
        pendingBytes += FlatSizes.of(flat);
        if (pendingRows >= Batch.TARGET_SIZE / 2 || pendingBytes >= store.pageBytes() / 2) {
            flush();
        }
    }

    /** Ends the current page. */
    public void flush() {
        if (!pending.isEmpty()) {
            pages.add(store.put(Batches.concatenate(pending)));
            pending.clear();
            pendingRows = 0;
            pendingBytes = 0;
        }
    }

    /** The pages of all the rows added so far. */
    public List<Page> finish() {
        flush();
        return pages;
    }
}
