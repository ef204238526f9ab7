package io.lakehouse.storage.avro;

import io.airlift.compress.zstd.ZstdInputStream;
import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.bytes.Expansion;
import io.lakehouse.storage.compression.Decompressor;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.avro.file.DataFileConstants;

/** The codecs of Avro's blocks, which do not record how long their content is. */
public enum AvroCodec {
    NULL,
    DEFLATE,
    /** Followed by a big-endian CRC-32 of the content. */
    SNAPPY,
    ZSTANDARD;

    /** The most that a block may hold, compressed or not. */
    public static final int MAX_BLOCK_BYTES = Math.min(256 << 20, Expansion.MAX_BYTES / 2);

    /** Snappy's longest copy takes three bytes and gives 64. */
    private static final int MAX_SNAPPY_RATIO = 32;

    /** The codec that a file's metadata names. */
    public static AvroCodec of(Map<String, String> metadata) {
        String name = metadata.getOrDefault(DataFileConstants.CODEC, DataFileConstants.NULL_CODEC);
        for (AvroCodec codec : values()) {
            if (codec.name().equalsIgnoreCase(name)) {
                return codec;
            }
        }
        throw new LakehouseException(ErrorCode.UNSUPPORTED, "the Avro codec '" + name + "' is not supported");
    }

    public byte[] decompress(byte[] block) {
        return switch (this) {
            case NULL -> block;
            case DEFLATE -> inflate(block);
            case SNAPPY -> unsnappy(block);
            case ZSTANDARD -> drain(new ZstdInputStream(new ByteArrayInputStream(block)));
        };
    }

    private byte[] inflate(byte[] block) {
        Inflater inflater = new Inflater(true);
        try {
            return drain(new InflaterInputStream(new ByteArrayInputStream(block), inflater, block.length + 1));
        } finally {
            inflater.end();
        }
    }

    private byte[] drain(InputStream stream) {
        byte[] content;
        try (stream) {
            content = stream.readNBytes(MAX_BLOCK_BYTES + 1);
        } catch (IOException | RuntimeException e) {
            throw Damage.of("a " + this + " block cannot be decompressed", e);
        }
        checkSize(content.length);
        return content;
    }

    private static byte[] unsnappy(byte[] block) {
        ByteReader input = new ByteReader(block);
        ByteReader compressed = input.slice(block.length - Integer.BYTES);
        int length = compressed.duplicate().readVarSize();
        Damage.check(length / MAX_SNAPPY_RATIO <= block.length, "a block announces more than it can hold");
        checkSize(length);
        byte[] content = new byte[length];
        Decompressor.SNAPPY.decompress(compressed, content, 0, length);
        CRC32 checksum = new CRC32();
        checksum.update(content);
        Damage.check(
                (int) checksum.getValue() == Integer.reverseBytes(input.readInt()),
                "a block does not match its checksum");
        return content;
    }

    static void checkSize(long length) {
        if (length > MAX_BLOCK_BYTES) {
            throw new LakehouseException(
                    ErrorCode.LIMIT_EXCEEDED, "an Avro block is larger than " + MAX_BLOCK_BYTES + " bytes");
        }
    }
}
