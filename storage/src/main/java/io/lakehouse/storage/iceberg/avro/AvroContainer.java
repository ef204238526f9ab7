package io.lakehouse.storage.iceberg.avro;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.airlift.compress.MalformedInputException;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdInputStream;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.avro.file.DataFileConstants;

/**
 * An Avro container file in memory. Unlike Avro's own reader it parses each distinct schema only once, and never takes
 * a truncated block for the end of the file.
 */
public final class AvroContainer {
    private static final int MAX_CACHED_SCHEMAS = 64;
    private static final int MAX_BLOCK_BYTES = 256 << 20;

    private static final Cache<String, AvroShape> SHAPES = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(MAX_CACHED_SCHEMAS)
            .build();

    private final AvroInput file;
    private final Map<String, String> metadata = new HashMap<>();
    private final byte[] syncMarker;

    public AvroContainer(byte[] content) {
        file = new AvroInput(content, 0, content.length);
        if (!Arrays.equals(file.readFixed(DataFileConstants.MAGIC.length), DataFileConstants.MAGIC)) {
            throw AvroInput.damaged("it does not start with Avro's magic bytes");
        }
        for (int count = file.readBlockSize(); count > 0; count = file.readBlockSize()) {
            for (int i = 0; i < count; i++) {
                metadata.put(file.readString(), file.readString());
            }
        }
        syncMarker = file.readFixed(DataFileConstants.SYNC_SIZE);
    }

    public Map<String, String> metadata() {
        return metadata;
    }

    public AvroShape shape() {
        return SHAPES.get(metadata.getOrDefault(DataFileConstants.SCHEMA, ""), AvroShape::parse);
    }

    /** Has each record read in turn. Call it once. What the reader keeps may point into the input's array. */
    public void forEachRecord(Consumer<AvroInput> reader) {
        while (file.hasRemaining()) {
            long count = file.readLong();
            byte[] block = decompress(file.readBytes());
            if (!Arrays.equals(file.readFixed(syncMarker.length), syncMarker) || count < 0 || count > block.length) {
                throw AvroInput.damaged("a block is out of place");
            }
            AvroInput records = new AvroInput(block, 0, block.length);
            for (long i = 0; i < count; i++) {
                reader.accept(records);
            }
            if (records.hasRemaining()) {
                throw AvroInput.damaged("a block is longer than its records");
            }
        }
    }

    private byte[] decompress(byte[] block) {
        String codec = metadata.getOrDefault(DataFileConstants.CODEC, DataFileConstants.NULL_CODEC);
        try {
            return switch (codec) {
                case DataFileConstants.NULL_CODEC -> block;
                case DataFileConstants.DEFLATE_CODEC -> inflate(block);
                case DataFileConstants.SNAPPY_CODEC -> unsnappy(block);
                case DataFileConstants.ZSTANDARD_CODEC -> drain(new ZstdInputStream(new ByteArrayInputStream(block)));
                default ->
                    throw new LakehouseException(
                            ErrorCode.UNSUPPORTED, "the Avro codec '" + codec + "' is not supported");
            };
        } catch (IOException | MalformedInputException | IllegalArgumentException | IndexOutOfBoundsException e) {
            throw AvroInput.damaged("a block cannot be decompressed: " + e.getMessage());
        }
    }

    private static byte[] inflate(byte[] block) throws IOException {
        Inflater inflater = new Inflater(true);
        try {
            return drain(new InflaterInputStream(new ByteArrayInputStream(block), inflater, block.length));
        } finally {
            inflater.end();
        }
    }

    private static byte[] drain(InputStream stream) throws IOException {
        try (stream) {
            byte[] content = stream.readNBytes(MAX_BLOCK_BYTES);
            checkSize(content.length);
            return content;
        }
    }

    /** The block ends with a big-endian CRC-32 of its content. */
    private static byte[] unsnappy(byte[] block) throws IOException {
        int length = SnappyDecompressor.getUncompressedLength(block, 0);
        checkSize(length);
        byte[] content = new byte[length];
        int compressedLength = block.length - Integer.BYTES;
        new SnappyDecompressor().decompress(block, 0, compressedLength, content, 0, length);
        CRC32 checksum = new CRC32();
        checksum.update(content);
        if ((int) checksum.getValue() != ByteBuffer.wrap(block).getInt(compressedLength)) {
            throw new IOException("wrong checksum");
        }
        return content;
    }

    private static void checkSize(int length) throws IOException {
        if (length < 0 || length >= MAX_BLOCK_BYTES) {
            throw new IOException("it is larger than " + MAX_BLOCK_BYTES + " bytes");
        }
    }
}
