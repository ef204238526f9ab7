package io.lakehouse.storage.parquet.page;

import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.file.RowRanges;
import io.lakehouse.storage.io.ByteRange;
import io.lakehouse.storage.parquet.format.Thrift;
import io.lakehouse.storage.vector.Vector;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/**
 * Walks the pages of a column chunk. Nothing is fetched before the first call. A page that {@link #skipTo} passes is
 * not decompressed and, where the file has a page index, not fetched. Not thread-safe.
 */
public final class PageReader implements AutoCloseable {
    private static final int USUAL_HEADER_BYTES = 1024;
    private static final int MAX_HEADER_BYTES = 16 << 20;

    private final ColumnChunkSource source;
    private final RowRanges wantedRows;
    private final boolean inList;
    private final FileWindow window;
    private final PageDecompressor decompressor;

    private boolean started;
    private @Nullable PageDirectory directory;
    private @Nullable Vector dictionary;
    private long position;
    private long end;
    private long wantedEnd;
    private long entriesLeft;
    private int nextPage;
    private int nextRow;

    /** A page's header, and where its stored bytes lie. */
    private record Located(PageHeader header, long bodyStart) {
        long end() {
            return bodyStart + header.getCompressed_page_size();
        }
    }

    public PageReader(ColumnChunkSource source, RowRanges wantedRows) {
        this.source = source;
        this.wantedRows = wantedRows;
        this.inList = source.leaf().levels().repetition() > 0;
        this.window = new FileWindow(source.file());
        this.decompressor = new PageDecompressor(source);
    }

    /** Fetches only a chunk's dictionary; null if there is none, or if it is larger or of unknown size. */
    public static @Nullable Vector fetchDictionary(ColumnChunkSource source, int maxStoredBytes) {
        long dictionaryEnd = source.metadata().getData_page_offset();
        if (dictionaryEnd <= source.start() || dictionaryEnd - source.start() > maxStoredBytes) {
            return null;
        }
        try (PageReader reader = new PageReader(source, RowRanges.none())) {
            reader.readDictionary(Math.min(dictionaryEnd, source.end()));
            return reader.dictionary;
        }
    }

    /** The parts of the file that hold the wanted rows and their dictionary. May fetch the page index. */
    public List<ByteRange> wantedBytes() {
        Optional<PageDirectory> pages =
                wantedRows.rowCount() < source.rowCount() ? source.fetchPageDirectory() : Optional.empty();
        return pages.map(index -> index.bytesOf(wantedRows, source.start()))
                .orElseGet(() -> List.of(new ByteRange(source.start(), source.end())));
    }

    /** The chunk's dictionary in its physical type, or null if it has none. */
    public @Nullable Vector dictionary() {
        start();
        return dictionary;
    }

    /** Whether a row can go on from one page into the next. */
    public boolean rowsMaySpanPages() {
        start();
        return inList && directory == null;
    }

    /**
     * Passes the pages before the one that holds this row, and returns that page's first row. Returns -1, and leaves
     * the present page valid, if the row is in that page or if the pages' rows are unknown.
     */
    public int skipTo(int row) {
        if (rowsMaySpanPages() || row < nextRow) {
            return -1;
        }
        if (directory != null) {
            nextPage = directory.pageOf(row);
            nextRow = directory.firstRow(nextPage);
            return nextRow;
        }
        while (row > nextRow) {
            Located page = locateDataPage();
            if (page == null || entryCount(page.header()) > row - nextRow) {
                break;
            }
            pass(page);
        }
        return nextRow;
    }

    /** The next data page, or null at the end of the chunk. */
    public @Nullable DataPage next() {
        start();
        if (directory != null) {
            if (nextPage == directory.pageCount()) {
                return null;
            }
            position = directory.offset(nextPage);
            if (position >= wantedEnd) {
                wantedEnd = directory.endOfRun(nextPage, wantedRows);
            }
        }
        Located page = locateDataPage();
        if (page == null) {
            return null;
        }
        pass(page);
        return decompressor.data(page.header(), body(page));
    }

    private void start() {
        if (started) {
            return;
        }
        started = true;
        entriesLeft = source.metadata().getNum_values();
        Damage.check(inList || entriesLeft == source.rowCount(), "a column chunk does not have its row group's rows");
        if (wantedRows.rowCount() < source.rowCount()) {
            directory = source.fetchPageDirectory().orElse(null);
        }
        readDictionary(directory == null ? source.end() : directory.offset(0));
    }

    /** Reads the first page if it is a dictionary that starts before {@code fetchEnd}. */
    private void readDictionary(long fetchEnd) {
        position = source.start();
        end = source.end();
        wantedEnd = fetchEnd;
        if (position < wantedEnd) {
            Located first = locate();
            if (first.header().getType() == PageType.DICTIONARY_PAGE) {
                dictionary = decompressor.dictionary(first.header(), body(first));
                position = first.end();
            }
        }
    }

    private void pass(Located page) {
        int entries = entryCount(page.header());
        Damage.check(entries >= 0 && entries <= entriesLeft, "a page has more values than its column chunk");
        entriesLeft -= entries;
        position = page.end();
        nextPage++;
        if (directory != null) {
            int rows = directory.firstRow(nextPage) - nextRow;
            Damage.check(inList || rows == entries, "a page does not have the rows that the page index says");
            nextRow += rows;
        } else if (!inList) {
            nextRow += entries;
        }
    }

    private @Nullable Located locateDataPage() {
        while (position < end && entriesLeft > 0) {
            Located page = locate();
            PageType type = page.header().getType();
            if (type == PageType.DATA_PAGE || type == PageType.DATA_PAGE_V2) {
                return page;
            }
            Damage.check(type != PageType.DICTIONARY_PAGE, "a dictionary is not the first page of its column chunk");
            position = page.end();
        }
        return null;
    }

    /** A header does not tell its own length, so one that fails to parse is tried again with more bytes. */
    private Located locate() {
        long available = Math.min(MAX_HEADER_BYTES, (position < wantedEnd ? wantedEnd : end) - position);
        for (int length = (int) Math.min(USUAL_HEADER_BYTES, available);
                ;
                length = (int) Math.min(8L * length, available)) {
            ByteReader input = window.get(position, length, wantedEnd);
            PageHeader header;
            try {
                header = Thrift.read(new PageHeader(), input);
            } catch (LakehouseException e) {
                if (length == available) {
                    throw e;
                }
                continue;
            }
            Located page = new Located(header, position + length - input.remaining());
            Damage.check(
                    header.getCompressed_page_size() >= 0 && page.end() <= end, "a page runs past its column chunk");
            return page;
        }
    }

    private ByteReader body(Located page) {
        return window.get(page.bodyStart(), page.header().getCompressed_page_size(), wantedEnd);
    }

    private static int entryCount(PageHeader header) {
        if (header.getType() == PageType.DATA_PAGE) {
            Damage.check(header.isSetData_page_header(), "a data page has no header");
            return header.getData_page_header().getNum_values();
        }
        Damage.check(header.isSetData_page_header_v2(), "a data page has no header");
        return header.getData_page_header_v2().getNum_values();
    }

    @Override
    public void close() {
        window.close();
        decompressor.close();
    }
}
