package io.lakehouse.storage.parquet.column;

import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.file.ColumnReader;
import io.lakehouse.storage.parquet.encoding.HybridDecoder;
import io.lakehouse.storage.parquet.page.DataPage;
import io.lakehouse.storage.parquet.page.PageReader;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Bits;
import io.lakehouse.storage.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A top-level primitive column. Its definition levels are one bit each, so they are copied straight into the validity
 * bitmap, and not looked at in a page that has no nulls.
 */
final class FlatColumnReader implements ColumnReader {
    private final PageReader pages;
    private final ValueCollector values;

    /** The row that the caller has reached. The decoders catch up with it only when something is read. */
    private int callerRow;

    private int decoderRow;
    private int pageEnd;
    private @Nullable HybridDecoder definitions;

    /** The validity of the batch being read; null while all of its pages are free of nulls. */
    private long @Nullable [] validity;

    private int[] positions = new int[0];

    FlatColumnReader(PageReader pages, ValueCollector values) {
        this.pages = pages;
        this.values = values;
    }

    @Override
    public Vector read(int rowCount) {
        validity = null;
        for (int done = 0; done < rowCount; ) {
            seek(callerRow + done);
            int step = Math.min(rowCount - done, pageEnd - decoderRow);
            if (definitions == null) {
                markValid(done, step);
                values.read(step);
            } else {
                values.read(definitions.readBits(validity(done, rowCount), done, step));
            }
            decoderRow += step;
            done += step;
        }
        callerRow += rowCount;
        return values.take(validity, rowCount);
    }

    @Override
    public Vector readSelected(int rowCount, int[] rows, int count) {
        if (count == rowCount) {
            return read(rowCount);
        }
        validity = null;
        if (positions.length < count) {
            positions = new int[rowCount];
        }
        for (int done = 0; done < count; ) {
            int first = rows[done];
            seek(callerRow + first);
            int found = Arrays.binarySearch(rows, done, count, pageEnd - callerRow);
            int end = found >= 0 ? found : -found - 1;
            int span = rows[end - 1] + 1 - first;
            if (definitions == null) {
                for (int i = done; i < end; i++) {
                    positions[i - done] = rows[i] - first;
                }
                markValid(done, end - done);
                values.readSelected(span, positions, end - done);
            } else {
                long[] present = Bits.allClear(span);
                int valueCount = definitions.readBits(present, 0, span);
                values.readSelected(
                        valueCount, positions, locateValues(present, rows, done, end, validity(done, count)));
            }
            decoderRow += span;
            done = end;
        }
        callerRow += rowCount;
        return values.take(validity, count);
    }

    /**
     * Finds the position among a span's values of each selected row that is not null, and returns their number.
     *
     * @param present the span's validity, from the row {@code rows[from]} on
     */
    private int locateValues(long[] present, int[] rows, int from, int to, long[] selectedValidity) {
        int found = 0;
        int word = 0;
        int valuesBeforeWord = 0;
        for (int i = from; i < to; i++) {
            int row = rows[i] - rows[from];
            for (; word < row >>> 6; word++) {
                valuesBeforeWord += Long.bitCount(present[word]);
            }
            long bit = present[word] >>> row & 1;
            positions[found] = valuesBeforeWord + Long.bitCount(present[word] & ((1L << row) - 1));
            found += (int) bit;
            selectedValidity[i >>> 6] |= bit << i;
        }
        return found;
    }

    @Override
    public void skip(int rowCount) {
        callerRow += rowCount;
    }

    private void markValid(int from, int count) {
        if (validity != null) {
            Bits.setRange(validity, from, from + count);
        }
    }

    private long[] validity(int validSoFar, int size) {
        if (validity == null) {
            validity = Bits.allClear(size);
            Bits.setRange(validity, 0, validSoFar);
        }
        return validity;
    }

    /** Leaves the decoders before this row, in a page that holds it. */
    private void seek(int row) {
        while (row >= pageEnd) {
            decoderRow = pages.skipTo(row);
            DataPage page = pages.next();
            if (page == null) {
                throw Damage.of("a column has fewer rows than its row group");
            }
            pageEnd = decoderRow + page.entryCount();
            definitions = page.definitions();
            values.startPage(page);
        }
        while (decoderRow < row) {
            int step = Math.min(row - decoderRow, Batch.TARGET_SIZE);
            values.skip(definitions == null ? step : definitions.readBits(Bits.allClear(step), 0, step));
            decoderRow += step;
        }
    }
}
