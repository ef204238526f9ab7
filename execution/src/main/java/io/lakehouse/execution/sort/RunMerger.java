package io.lakehouse.execution.sort;

import io.lakehouse.execution.pipeline.MorselReader;
import io.lakehouse.execution.spill.Page;
import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchBuilder;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.Vector;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Merges sorted runs, and frees their pages as it goes. It decides the order on the keys alone, and then copies the
 * stretch that each run gave as a whole and reorders that, a column at a time.
 */
final class RunMerger implements MorselReader {
    /** A binary heap, with the run whose next row comes first at the top. */
    private final Cursor[] heap;

    private int runCount;

    private static final class Cursor {
        final Iterator<Page> pages;
        Batch page;
        BytesVector keys;
        int row;
        long prefix;
        /** The first row of the page that has not been copied out. */
        int copied;
        /** While a batch is put together, where the run's next row is among the copied stretches. */
        int source;

        Cursor(List<Page> run) {
            pages = run.iterator();
            page = pages.next().take();
            keys = RunWriter.keysOf(page);
            prefix = KeyEncoder.prefix(keys, 0, 0);
        }

        void turnPage() {
            page = pages.next().take();
            keys = RunWriter.keysOf(page);
            prefix = KeyEncoder.prefix(keys, 0, 0);
            row = 0;
            copied = 0;
        }

        boolean precedes(Cursor other) {
            if (prefix != other.prefix) {
                return Long.compareUnsigned(prefix, other.prefix) < 0;
            }
            return KeyEncoder.compare(keys, row, other.keys, other.row) < 0;
        }
    }

    RunMerger(Collection<List<Page>> runs) {
        heap = runs.stream().map(Cursor::new).toArray(Cursor[]::new);
        runCount = heap.length;
        for (int i = runCount / 2 - 1; i >= 0; i--) {
            siftDown(i);
        }
    }

    @Override
    public @Nullable Batch next() {
        if (runCount == 0) {
            return null;
        }
        Batch batch = runCount == 1 ? restOfPage(heap[0]) : mergeToEndOfAPage();
        Cursor top = heap[0];
        if (top.row == top.page.size()) {
            if (top.pages.hasNext()) {
                top.turnPage();
            } else {
                heap[0] = heap[--runCount];
            }
            siftDown(0);
        }
        return batch;
    }

    private static Batch restOfPage(Cursor cursor) {
        int from = cursor.row;
        cursor.row = cursor.page.size();
        return cursor.page.slice(from, cursor.row - from);
    }

    /** Stops at a full batch, or with the run whose page is used up at the top. */
    private Batch mergeToEndOfAPage() {
        Cursor[] winners = new Cursor[Batch.TARGET_SIZE];
        int count = 0;
        while (count < winners.length) {
            Cursor top = heap[0];
            winners[count++] = top;
            if (++top.row == top.page.size()) {
                break;
            }
            top.prefix = KeyEncoder.prefix(top.keys, top.row, 0);
            siftDown(0);
        }
        BatchBuilder stretches = new BatchBuilder(
                heap[0].page.columns().stream().map(Vector::type).toList(), count);
        for (int i = 0; i < runCount; i++) {
            Cursor cursor = heap[i];
            cursor.source = stretches.size();
            stretches.appendRange(cursor.page, cursor.copied, cursor.row - cursor.copied);
            cursor.copied = cursor.row;
        }
        int[] order = new int[count];
        for (int i = 0; i < count; i++) {
            order[i] = winners[i].source++;
        }
        return stretches.build().gather(order, count);
    }

    private void siftDown(int start) {
        Cursor moving = heap[start];
        int parent = start;
        for (int child = 2 * parent + 1; child < runCount; child = 2 * parent + 1) {
            if (child + 1 < runCount && heap[child + 1].precedes(heap[child])) {
                child++;
            }
            if (!heap[child].precedes(moving)) {
                break;
            }
            heap[parent] = heap[child];
            parent = child;
        }
        heap[parent] = moving;
    }
}
