package io.lakehouse.storage.parquet.write;

import io.lakehouse.storage.bytes.ByteWriter;
import io.lakehouse.storage.bytes.LittleEndian;
import io.lakehouse.storage.file.WriterOptions;
import io.lakehouse.storage.file.convert.StoredVariants;
import io.lakehouse.storage.parquet.encoding.HybridDecoder;
import io.lakehouse.storage.parquet.encoding.HybridEncoder;
import io.lakehouse.storage.parquet.format.BloomFilter;
import io.lakehouse.storage.parquet.schema.Levels;
import io.lakehouse.storage.type.Layout;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.work.Checkpoints;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/**
 * Encodes one column chunk, with all of its values at hand, as version 1 data pages: dictionary codes if a dictionary
 * pays for the whole chunk, and PLAIN otherwise. Every engine reads both, and reads them fastest.
 */
final class ChunkEncoder {
    /** The size of a page is checked once in this many rows. */
    private static final int ROWS_PER_SIZE_CHECK = 64;

    private final LeafColumn column;
    private final Levels levels;
    private final WriterOptions options;
    private final PageWriter pages;
    private final PhysicalValues values;
    private final @Nullable ChunkDictionary dictionary;
    private final StatisticsCollector statistics;
    private final OffsetIndex offsetIndex = new OffsetIndex();

    /** A place between two rows of the chunk, counted in each of its three units. */
    private record Place(int row, int entry, int value) {}

    ChunkEncoder(LeafColumn column, WriterOptions options, PageWriter pages) {
        Vector logical = column.values();
        this.column = column;
        this.levels = column.stored().levels();
        this.options = options;
        this.pages = pages;
        this.values = PhysicalValues.of(column, logical);
        this.dictionary = logical.type().layout() == Layout.BOOLEAN ? null : ChunkDictionary.build(values);
        boolean unordered = StoredVariants.isPart(column.field())
                || options.spatialTypes().containsKey(column.field().id());
        this.statistics = new StatisticsCollector(logical, values, !unordered);
    }

    EncodedChunk encode() {
        pages.startChunk();
        if (dictionary != null) {
            writeDictionary(dictionary.entries());
        }
        for (Place start = new Place(0, 0, 0); start.entry() < column.entryCount(); ) {
            Checkpoints.pass();
            Place end = endOfPage(start);
            writeDataPage(start, end);
            start = end;
        }
        return new EncodedChunk(
                column.field().id(),
                pages.chunkBytes(),
                metadata(),
                offsetIndex,
                statistics.columnIndex(),
                bloomFilter(),
                levels.repetition() == 0 ? statistics.tableStatistics() : null);
    }

    private void writeDictionary(PhysicalValues entries) {
        entries.writePlain(0, entries.size(), pages.startPage());
        pages.finishPage(new PageHeader()
                .setType(PageType.DICTIONARY_PAGE)
                .setDictionary_page_header(new DictionaryPageHeader(entries.size(), Encoding.PLAIN)));
    }

    private Place endOfPage(Place start) {
        Place end = start;
        do {
            end = advance(end, Math.min(ROWS_PER_SIZE_CHECK, options.pageRows() - (end.row() - start.row())));
        } while (end.entry() < column.entryCount()
                && end.row() - start.row() < options.pageRows()
                && valueBytes(start, end) < options.pageBytes());
        return end;
    }

    private long valueBytes(Place start, Place end) {
        return dictionary == null
                ? values.plainSize(start.value(), end.value())
                : (long) (end.value() - start.value()) * dictionary.codeWidth() / Byte.SIZE;
    }

    /** The place some rows on, or the end of the chunk. */
    private Place advance(Place start, int rowCount) {
        if (levels.repetition() == 0 && values.size() == column.entryCount()) {
            int end = Math.min(start.row() + rowCount, column.entryCount());
            return new Place(end, end, end);
        }
        int row = start.row();
        int entry = start.entry();
        int value = start.value();
        for (; entry < column.entryCount(); entry++) {
            if (column.repetition(entry) == 0) {
                if (row == start.row() + rowCount) {
                    break;
                }
                row++;
            }
            value += column.definition(entry) == levels.defined() ? 1 : 0;
        }
        return new Place(row, entry, value);
    }

    private void writeDataPage(Place start, Place end) {
        int entryCount = end.entry() - start.entry();
        int valueCount = end.value() - start.value();
        ByteWriter page = pages.startPage();
        writeLevels(page, levels.repetition(), entryCount, entry -> column.repetition(start.entry() + entry));
        writeLevels(
                page,
                levels.defined(),
                entryCount,
                valueCount == entryCount ? null : entry -> column.definition(start.entry() + entry));
        if (dictionary == null) {
            values.writePlain(start.value(), end.value(), page);
        } else {
            page.write(dictionary.codeWidth());
            HybridEncoder.encode(dictionary.codes(), start.value(), end.value(), dictionary.codeWidth(), page);
        }
        int offset = pages.chunkSize();
        pages.finishPage(new PageHeader()
                .setType(PageType.DATA_PAGE)
                .setData_page_header(new DataPageHeader(entryCount, valueEncoding(), Encoding.RLE, Encoding.RLE)));
        offsetIndex.addToPage_locations(new PageLocation(offset, pages.chunkSize() - offset, start.row()));
        statistics.addPage(extremes(start.value(), end.value()), entryCount, valueCount);
    }

    /** With no {@code levelOfEntry}, every entry has the largest level. */
    private static void writeLevels(
            ByteWriter page, int largest, int entryCount, @Nullable IntUnaryOperator levelOfEntry) {
        if (largest == 0) {
            return;
        }
        int lengthOffset = page.extend(Integer.BYTES);
        int width = HybridDecoder.widthOf(largest);
        if (levelOfEntry == null) {
            HybridEncoder.encodeRepeated(largest, entryCount, width, page);
        } else {
            int[] entryLevels = new int[entryCount];
            Arrays.setAll(entryLevels, levelOfEntry);
            HybridEncoder.encode(entryLevels, 0, entryCount, width, page);
        }
        LittleEndian.putInt(page.array(), lengthOffset, page.size() - lengthOffset - Integer.BYTES);
    }

    /** Comparing numbers is as cheap as looking at their codes. */
    private PhysicalValues.Extremes extremes(int from, int to) {
        return dictionary != null && !(values instanceof NumberValues)
                ? dictionary.extremes(from, to)
                : values.extremes(from, to);
    }

    private Encoding valueEncoding() {
        return dictionary == null ? Encoding.PLAIN : Encoding.RLE_DICTIONARY;
    }

    private ColumnMetaData metadata() {
        ColumnMetaData metadata = new ColumnMetaData(
                column.stored().physicalType(),
                List.copyOf(EnumSet.of(Encoding.PLAIN, Encoding.RLE, valueEncoding())),
                column.stored().path(),
                pages.codec(),
                column.entryCount(),
                pages.uncompressedChunkSize(),
                pages.chunkSize(),
                offsetIndex.getPage_locations().get(0).getOffset());
        if (dictionary != null) {
            metadata.setDictionary_page_offset(0);
            metadata.addToEncoding_stats(new PageEncodingStats(PageType.DICTIONARY_PAGE, Encoding.PLAIN, 1));
        }
        metadata.addToEncoding_stats(
                new PageEncodingStats(PageType.DATA_PAGE, valueEncoding(), offsetIndex.getPage_locationsSize()));
        return metadata.setStatistics(statistics.footerStatistics());
    }

    private @Nullable BloomFilter bloomFilter() {
        if (!options.bloomFilterFields().contains(column.field().id())
                || column.field().type().layout() == Layout.BOOLEAN) {
            return null;
        }
        PhysicalValues members = dictionary == null ? values : dictionary.entries();
        BloomFilter filter = BloomFilter.sizedFor(members.size());
        for (int i = 0; i < members.size(); i++) {
            filter.add(members.bloomHash(i));
        }
        return filter;
    }
}
