package io.lakehouse.execution.window;

import io.lakehouse.execution.pipeline.Cancellation;
import io.lakehouse.execution.spill.Page;
import io.lakehouse.storage.vector.Batch;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Whole partitions in sorted order, with rows numbered from 0. Only two bits for each row must be in memory. */
final class Segment {
    private final List<Page> pages;
    /** The first row of each page, and then the number of rows. */
    private final int[] firstRows;

    private final BitSet partitionStarts;
    private final BitSet peerStarts;
    private final Cancellation cancellation;

    /** Both sets include the row after the last. */
    Segment(List<Page> pages, BitSet partitionStarts, BitSet peerStarts, Cancellation cancellation) {
        this.pages = pages;
        this.partitionStarts = partitionStarts;
        this.peerStarts = peerStarts;
        this.cancellation = cancellation;
        firstRows = new int[pages.size() + 1];
        for (int i = 0; i < pages.size(); i++) {
            firstRows[i + 1] = firstRows[i] + pages.get(i).size();
        }
    }

    int pageCount() {
        return pages.size();
    }

    int rowCount() {
        return firstRows[pages.size()];
    }

    /** Also takes the page after the last. */
    int firstRow(int page) {
        return firstRows[page];
    }

    int pageOf(int row) {
        int found = Arrays.binarySearch(firstRows, row);
        return found >= 0 ? found : -found - 2;
    }

    Batch read(int page) {
        cancellation.check();
        return pages.get(page).read();
    }

    /** The row after the partition that this one is in. */
    int partitionEnd(int row) {
        return partitionStarts.nextSetBit(row + 1);
    }

    /** The row after this one's last peer. */
    int peerEnd(int row) {
        return peerStarts.nextSetBit(row + 1);
    }

    void free() {
        pages.forEach(Page::free);
    }
}
