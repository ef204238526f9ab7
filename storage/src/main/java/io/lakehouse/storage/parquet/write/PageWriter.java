package io.lakehouse.storage.parquet.write;

import io.lakehouse.storage.bytes.ByteWriter;
import io.lakehouse.storage.compression.Compression;
import io.lakehouse.storage.compression.Compressor;
import io.lakehouse.storage.file.WriterOptions;
import io.lakehouse.storage.parquet.format.Thrift;
import java.util.zip.CRC32;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.PageHeader;

/** Compresses and frames the pages of one chunk after another, reusing its buffers. Not thread-safe. */
final class PageWriter implements AutoCloseable {
    private final Compression compression;
    private final Compressor compressor;
    private final ByteWriter content = new ByteWriter(0);
    private final ByteWriter compressed = new ByteWriter(0);
    private final ByteWriter chunk = new ByteWriter(0);
    private long uncompressedSize;

    PageWriter(WriterOptions options) {
        compression = options.compression();
        compressor = Compressor.create(compression, options.compressionLevel());
    }

    CompressionCodec codec() {
        return switch (compression) {
            case UNCOMPRESSED -> CompressionCodec.UNCOMPRESSED;
            case SNAPPY -> CompressionCodec.SNAPPY;
            case GZIP -> CompressionCodec.GZIP;
            case LZ4 -> CompressionCodec.LZ4_RAW;
            case ZSTD -> CompressionCodec.ZSTD;
        };
    }

    void startChunk() {
        chunk.truncate(0);
        uncompressedSize = 0;
    }

    /** An empty buffer for the next page's content. */
    ByteWriter startPage() {
        content.truncate(0);
        return content;
    }

    /** Completes the header with sizes and a checksum, and adds the page to the chunk. */
    void finishPage(PageHeader header) {
        compressed.truncate(0);
        compressor.compress(content.array(), content.size(), compressed);
        CRC32 checksum = new CRC32();
        checksum.update(compressed.array(), 0, compressed.size());
        header.setUncompressed_page_size(content.size())
                .setCompressed_page_size(compressed.size())
                .setCrc((int) checksum.getValue());
        int start = chunk.size();
        Thrift.write(header, chunk);
        uncompressedSize += chunk.size() - start + content.size();
        chunk.write(compressed.array(), 0, compressed.size());
    }

    int chunkSize() {
        return chunk.size();
    }

    long uncompressedChunkSize() {
        return uncompressedSize;
    }

    byte[] chunkBytes() {
        return chunk.toArray();
    }

    @Override
    public void close() {
        compressor.close();
    }
}
