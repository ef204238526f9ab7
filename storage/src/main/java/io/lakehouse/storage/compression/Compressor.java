package io.lakehouse.storage.compression;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.zstd.ZstdCompressor;
import io.lakehouse.storage.bytes.ByteWriter;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.OptionalInt;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.xerial.snappy.Snappy;

/** Compresses one block after another, keeping its tables between them. Not thread-safe. */
public interface Compressor extends AutoCloseable {
    /** Appends the compressed form of the first {@code length} bytes. */
    void compress(byte[] input, int length, ByteWriter output);

    /** Frees native memory. */
    @Override
    default void close() {}

    /** The level applies to gzip and to native zstd, and is brought into the codec's range. */
    static Compressor create(Compression compression, OptionalInt level) {
        return switch (compression) {
            case UNCOMPRESSED -> (input, length, output) -> output.write(input, 0, length);
            case SNAPPY -> NativeCodecs.hasSnappy() ? Compressor::nativeSnappy : pureJava(new SnappyCompressor());
            case GZIP -> (input, length, output) -> gzip(input, length, output, level);
            case LZ4 -> pureJava(new Lz4Compressor());
            case ZSTD -> NativeCodecs.hasZstd() ? nativeZstd(level) : pureJava(new ZstdCompressor());
        };
    }

    @SuppressWarnings("UnnecessarilyFullyQualified") // The library's interface has the name of this one.
    private static Compressor pureJava(io.airlift.compress.Compressor codec) {
        return (input, length, output) -> {
            int room = codec.maxCompressedLength(length);
            int start = output.extend(room);
            output.truncate(start + codec.compress(input, 0, length, output.array(), start, room));
        };
    }

    private static Compressor nativeZstd(OptionalInt level) {
        ZstdCompressCtx context = new ZstdCompressCtx().setLevel(level.orElse(Zstd.defaultCompressionLevel()));
        return new Compressor() {
            @Override
            public void compress(byte[] input, int length, ByteWriter output) {
                int start = output.extend(Zstd.compressBound(length));
                int room = output.size() - start;
                output.truncate(start + context.compressByteArray(output.array(), start, room, input, 0, length));
            }

            @Override
            public void close() {
                context.close();
            }
        };
    }

    private static void nativeSnappy(byte[] input, int length, ByteWriter output) {
        int start = output.extend(Snappy.maxCompressedLength(length));
        try {
            output.truncate(start + Snappy.compress(input, 0, length, output.array(), start));
        } catch (IOException e) {
            throw new LakehouseException(ErrorCode.INTERNAL, "Snappy compression failed", e);
        }
    }

    private static void gzip(byte[] input, int length, ByteWriter output, OptionalInt level) {
        int wanted = level.orElse(Deflater.DEFAULT_COMPRESSION);
        try (OutputStream stream = new GZIPOutputStream(output) {
            {
                def.setLevel(Math.max(Deflater.DEFAULT_COMPRESSION, Math.min(Deflater.BEST_COMPRESSION, wanted)));
            }
        }) {
            stream.write(input, 0, length);
        } catch (IOException e) {
            throw new LakehouseException(ErrorCode.INTERNAL, "Gzip compression failed", e);
        }
    }
}
