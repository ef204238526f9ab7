package io.lakehouse.storage.parquet.page;

import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.file.RowRanges;
import io.lakehouse.storage.io.ByteRange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.PageLocation;

/** A chunk's checked offset index. In a chunk that has one, every page starts a row. */
public final class PageDirectory {
    /** Each array has one more slot, for the end of the chunk. */
    private final long[] offsets;

    private final int[] firstRows;

    PageDirectory(List<PageLocation> pages, long chunkStart, long chunkEnd, int rowCount) {
        int count = pages.size();
        Damage.check(count > 0 && pages.get(0).getFirst_row_index() == 0, "a page index misses the first row");
        offsets = new long[count + 1];
        firstRows = new int[count + 1];
        offsets[count] = chunkEnd;
        firstRows[count] = rowCount;
        for (int page = count - 1; page >= 0; page--) {
            long offset = pages.get(page).getOffset();
            long firstRow = pages.get(page).getFirst_row_index();
            Damage.check(offset >= chunkStart && offset < offsets[page + 1], "a page index has offsets out of order");
            Damage.check(firstRow >= 0 && firstRow <= firstRows[page + 1], "a page index has rows out of order");
            offsets[page] = offset;
            firstRows[page] = (int) firstRow;
        }
    }

    public int pageCount() {
        return offsets.length - 1;
    }

    /** For {@link #pageCount}, the chunk's row count. */
    public int firstRow(int page) {
        return firstRows[page];
    }

    long offset(int page) {
        return offsets[page];
    }

    /** The page that holds this row. */
    public int pageOf(int row) {
        int found = Arrays.binarySearch(firstRows, 0, pageCount(), row);
        int page = found >= 0 ? found : -found - 2;
        while (page + 1 < pageCount() && firstRows[page + 1] <= row) {
            page++;
        }
        return page;
    }

    /** The pages that hold wanted rows, and what lies before the first page. */
    List<ByteRange> bytesOf(RowRanges wanted, long chunkStart) {
        List<ByteRange> ranges = new ArrayList<>(List.of(new ByteRange(chunkStart, offsets[0])));
        for (int page = 0; page < pageCount(); page++) {
            if (wanted.overlaps(firstRows[page], firstRows[page + 1])) {
                ranges.add(new ByteRange(offsets[page], offsets[page + 1]));
            }
        }
        return ranges;
    }

    /** Where the run of wanted pages that begins with this one ends, in bytes. */
    long endOfRun(int page, RowRanges wanted) {
        int next = page + 1;
        while (next < pageCount() && wanted.overlaps(firstRows[next], firstRows[next + 1])) {
            next++;
        }
        return offsets[next];
    }
}
