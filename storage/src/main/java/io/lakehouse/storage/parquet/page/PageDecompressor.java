package io.lakehouse.storage.parquet.page;

import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.bytes.Expansion;
import io.lakehouse.storage.bytes.ReusableBuffer;
import io.lakehouse.storage.compression.Decompressor;
import io.lakehouse.storage.parquet.encoding.HybridDecoder;
import io.lakehouse.storage.parquet.encoding.ValueDecoder;
import io.lakehouse.storage.parquet.schema.Levels;
import io.lakehouse.storage.vector.Vector;
import java.util.zip.CRC32;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** Checks the stored bytes of a page, decompresses them into a reused buffer, and splits off the levels. */
final class PageDecompressor implements AutoCloseable {
    /** A page that announces more than this is believed only if the footer agrees. */
    private static final int LARGE_PAGE_BYTES = 16 << 20;

    private final ColumnChunkSource source;
    private final ReusableBuffer buffer = new ReusableBuffer();

    PageDecompressor(ColumnChunkSource source) {
        this.source = source;
    }

    /** The entries of a dictionary page, in their physical type. */
    Vector dictionary(PageHeader header, ByteReader stored) {
        Damage.check(header.isSetDictionary_page_header(), "a dictionary page has no header");
        int count = header.getDictionary_page_header().getNum_values();
        Encoding encoding = header.getDictionary_page_header().getEncoding();
        Damage.check(encoding == Encoding.PLAIN || encoding == Encoding.PLAIN_DICTIONARY, "a dictionary is not plain");
        Damage.check(count >= 0, "a dictionary has a negative size");
        verifyChecksum(header, stored);
        ByteReader page = decompress(stored, header.getUncompressed_page_size());
        return ValueDecoder.create(
                        Encoding.PLAIN,
                        source.leaf().physicalType(),
                        source.leaf().width(),
                        page)
                .read(count);
    }

    DataPage data(PageHeader header, ByteReader stored) {
        verifyChecksum(header, stored);
        return header.getType() == PageType.DATA_PAGE ? firstVersion(header, stored) : secondVersion(header, stored);
    }

    /** Levels and values are compressed together, and each kind of level is preceded by its length. */
    private DataPage firstVersion(PageHeader header, ByteReader stored) {
        DataPageHeader details = header.getData_page_header();
        int count = details.getNum_values();
        Levels largest = source.leaf().levels();
        ByteReader page = decompress(stored, header.getUncompressed_page_size());
        HybridDecoder repetitions =
                prefixedLevels(page, details.getRepetition_level_encoding(), largest.repetition(), count);
        HybridDecoder definitions =
                prefixedLevels(page, details.getDefinition_level_encoding(), largest.defined(), count);
        return page(count, repetitions, definitions, details.getEncoding(), page);
    }

    /** The levels are not compressed, and the header has their lengths. */
    private DataPage secondVersion(PageHeader header, ByteReader stored) {
        DataPageHeaderV2 details = header.getData_page_header_v2();
        Levels largest = source.leaf().levels();
        int levelsStart = stored.position();
        HybridDecoder repetitions =
                levels(stored.slice(details.getRepetition_levels_byte_length()), largest.repetition());
        HybridDecoder definitions = levels(stored.slice(details.getDefinition_levels_byte_length()), largest.defined());
        int valuesLength = header.getUncompressed_page_size() - (stored.position() - levelsStart);
        boolean compressed = !details.isSetIs_compressed() || details.isIs_compressed();
        ByteReader values = compressed ? decompress(stored, valuesLength) : stored;
        return page(details.getNum_values(), repetitions, definitions, details.getEncoding(), values);
    }

    private DataPage page(
            int count,
            @Nullable HybridDecoder repetitions,
            @Nullable HybridDecoder definitions,
            Encoding encoding,
            ByteReader values) {
        boolean allDefined = definitions == null
                || definitions.nextAreAll(source.leaf().levels().defined(), count);
        return new DataPage(count, repetitions, allDefined ? null : definitions, encoding, values);
    }

    private static @Nullable HybridDecoder prefixedLevels(ByteReader page, Encoding encoding, int largest, int count) {
        if (largest == 0) {
            return null;
        }
        if (encoding == Encoding.BIT_PACKED) {
            return HybridDecoder.ofLegacyLevels(page, HybridDecoder.widthOf(largest), count);
        }
        Damage.check(encoding == Encoding.RLE, "levels have an encoding that is meant for values");
        return levels(page.slice(page.readInt()), largest);
    }

    private static @Nullable HybridDecoder levels(ByteReader runs, int largest) {
        return largest == 0 ? null : new HybridDecoder(runs, HybridDecoder.widthOf(largest));
    }

    private static void verifyChecksum(PageHeader header, ByteReader stored) {
        if (header.isSetCrc()) {
            CRC32 checksum = new CRC32();
            checksum.update(stored.array(), stored.position(), stored.remaining());
            Damage.check((int) checksum.getValue() == header.getCrc(), "a page does not match its checksum");
        }
    }

    private ByteReader decompress(ByteReader stored, int length) {
        Decompressor codec = codec();
        if (codec == null) {
            return stored;
        }
        Damage.check(
                length <= Math.max(LARGE_PAGE_BYTES, source.metadata().getTotal_uncompressed_size()),
                "a page is larger than its column chunk");
        Expansion.check(length, "a page");
        byte[] page = buffer.reserve(length);
        Damage.check(
                length == 0 || codec.decompress(stored, page, 0, length) == length,
                "a page is shorter than its header says");
        return new ByteReader(page, 0, length);
    }

    private @Nullable Decompressor codec() {
        return switch (source.metadata().getCodec()) {
            case UNCOMPRESSED -> null;
            case SNAPPY -> Decompressor.SNAPPY;
            case GZIP -> Decompressor.GZIP;
            case LZO -> Decompressor.HADOOP_LZO;
            case BROTLI -> Decompressor.BROTLI;
            case LZ4 -> Decompressor.HADOOP_LZ4;
            case ZSTD -> Decompressor.ZSTD;
            case LZ4_RAW -> Decompressor.LZ4;
        };
    }

    @Override
    public void close() {
        buffer.close();
    }
}
