package io.lakehouse.storage.compression;

import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lzo.LzoDecompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.error.LakehouseException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.DataFormatException;
import java.util.zip.GZIPInputStream;
import java.util.zip.Inflater;
import org.brotli.dec.BrotliInputStream;
import org.xerial.snappy.Snappy;

/** The block formats that can be read. Thread-safe, and safe on any input. */
public enum Decompressor {
    SNAPPY,
    ZSTD,
    /** One or more gzip members. */
    GZIP,
    /** Deflate with no header or checksum. */
    DEFLATE,
    BROTLI,
    /** One bare LZ4 block. */
    LZ4,
    /** LZ4 blocks in Hadoop's framing or, as some writers have it under the same name, one bare block. */
    HADOOP_LZ4,
    /** One bare LZO block. */
    LZO,
    /** LZO blocks in Hadoop's framing. */
    HADOOP_LZO;

    /**
     * Decompresses all of the input, and returns the number of bytes that it gave.
     *
     * @throws LakehouseException {@code CORRUPT_DATA} if the input is malformed or gives more than {@code capacity}
     */
    public int decompress(ByteReader input, byte[] output, int offset, int capacity) {
        try {
            return decode(input, output, offset, capacity);
        } catch (IOException | DataFormatException | RuntimeException e) {
            // The libraries report malformed input with a variety of unchecked exceptions.
            throw Damage.of("a " + this + " block cannot be decompressed", e);
        }
    }

    private int decode(ByteReader input, byte[] output, int offset, int capacity)
            throws IOException, DataFormatException {
        byte[] data = input.array();
        int start = input.position();
        int length = input.remaining();
        return switch (this) {
            case SNAPPY -> snappy(input, output, offset, capacity);
            case ZSTD ->
                NativeCodecs.hasZstd()
                        ? ZstdContexts.decompress(data, start, length, output, offset, capacity)
                        : new ZstdDecompressor().decompress(data, start, length, output, offset, capacity);
            case GZIP -> drain(new GZIPInputStream(stream(input), Math.max(length, 1)), output, offset, capacity);
            case DEFLATE -> inflate(input, output, offset, capacity);
            case BROTLI -> drain(new BrotliInputStream(stream(input)), output, offset, capacity);
            case LZ4 -> new Lz4Decompressor().decompress(data, start, length, output, offset, capacity);
            case LZO -> new LzoDecompressor().decompress(data, start, length, output, offset, capacity);
            case HADOOP_LZ4 -> framedOrBareLz4(input, output, offset, capacity);
            case HADOOP_LZO -> LZO.unframe(input.duplicate(), output, offset, capacity);
        };
    }

    private static int snappy(ByteReader input, byte[] output, int offset, int capacity) throws IOException {
        byte[] data = input.array();
        // The native code writes as much as the block announces, whatever the size of the array.
        if (input.duplicate().readVarSize() > capacity) {
            throw new IOException("it is longer than expected");
        }
        return NativeCodecs.hasSnappy()
                ? Snappy.uncompress(data, input.position(), input.remaining(), output, offset)
                : new SnappyDecompressor()
                        .decompress(data, input.position(), input.remaining(), output, offset, capacity);
    }

    private static int inflate(ByteReader input, byte[] output, int offset, int capacity) throws DataFormatException {
        Inflater inflater = new Inflater(true);
        try {
            inflater.setInput(input.array(), input.position(), input.remaining());
            int length = inflater.inflate(output, offset, capacity);
            if (!inflater.finished() && (inflater.inflate(new byte[1]) > 0 || !inflater.finished())) {
                throw new DataFormatException("it is cut short or longer than expected");
            }
            return length;
        } finally {
            inflater.end();
        }
    }

    private static InputStream stream(ByteReader input) {
        return new ByteArrayInputStream(input.array(), input.position(), input.remaining());
    }

    private static int drain(InputStream stream, byte[] output, int offset, int capacity) throws IOException {
        try (stream) {
            int length = stream.readNBytes(output, offset, capacity);
            if (stream.read() >= 0) {
                throw new IOException("it is longer than expected");
            }
            return length;
        }
    }

    private static int framedOrBareLz4(ByteReader input, byte[] output, int offset, int capacity) {
        try {
            return LZ4.unframe(input.duplicate(), output, offset, capacity);
        } catch (LakehouseException notFramed) {
            return LZ4.decompress(input, output, offset, capacity);
        }
    }

    /** Each frame is its decompressed length and then blocks, each after its own length; lengths are big-endian. */
    private int unframe(ByteReader input, byte[] output, int offset, int capacity) {
        int done = 0;
        while (input.remaining() > 0) {
            int frameLength = Integer.reverseBytes(input.readInt());
            Damage.check(frameLength >= 0 && frameLength <= capacity - done, "a frame is longer than expected");
            int frameEnd = done + frameLength;
            while (done < frameEnd) {
                ByteReader block = input.slice(Integer.reverseBytes(input.readInt()));
                done += decompress(block, output, offset + done, frameEnd - done);
            }
        }
        return done;
    }
}
