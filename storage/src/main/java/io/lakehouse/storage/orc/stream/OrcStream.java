package io.lakehouse.storage.orc.stream;

import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.bytes.ByteWriter;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.bytes.LittleEndian;
import io.lakehouse.storage.bytes.ReusableBuffer;
import io.lakehouse.storage.compression.Decompressor;
import io.lakehouse.storage.io.InputFile;

/**
 * A stream's bytes, fetched and decompressed a chunk at a time. A chunk has a three-byte little-endian header: twice
 * its length, plus one if it was stored as it is. Going past the end is {@code CORRUPT_DATA}. Not thread-safe.
 */
public final class OrcStream implements AutoCloseable {
    private static final int HEADER_BYTES = 3;
    private static final int UNCOMPRESSED_STEP = 128 * 1024 - ReusableBuffer.SLACK;

    private final InputFile file;
    private final StreamCodec codec;
    private final long fileEnd;
    private final ReusableBuffer stored = new ReusableBuffer();
    private final ReusableBuffer decompressed = new ReusableBuffer();
    private long filePosition;

    private byte[] chunk = new byte[0];
    private int position;
    private int limit;

    public OrcStream(InputFile file, StreamCodec codec, long offset, long length) {
        Damage.check(offset >= 0 && length >= 0 && length <= file.length() - offset, "a stream lies outside the file");
        this.file = file;
        this.codec = codec;
        this.filePosition = offset;
        this.fileEnd = offset + length;
    }

    public int readUnsignedByte() {
        while (position == limit) {
            nextChunk();
        }
        return chunk[position++] & 0xFF;
    }

    public long readVarLong() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = readUnsignedByte();
            value |= (long) (next & 0x7F) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw Damage.of("a variable-length number has more than 64 bits");
    }

    /** The target grows only as bytes arrive, so a damaged length cannot cause a large allocation. */
    public void copyTo(ByteWriter target, long length) {
        for (long left = length; left > 0; ) {
            while (position == limit) {
                nextChunk();
            }
            int step = (int) Math.min(left, limit - position);
            target.write(chunk, position, step);
            position += step;
            left -= step;
        }
    }

    /** The whole of a stream that has not been read from. */
    public ByteReader readAll(int maxLength) {
        ByteWriter all = new ByteWriter(0);
        while (filePosition < fileEnd) {
            nextChunk();
            Damage.check(limit <= maxLength - all.size(), "its metadata is impossibly large");
            copyTo(all, limit);
        }
        return new ByteReader(all.array(), 0, all.size());
    }

    private void nextChunk() {
        Damage.check(filePosition < fileEnd, "a stream ends too early");
        position = 0;
        Decompressor decompressor = codec.decompressor();
        if (decompressor == null) {
            limit = (int) Math.min(UNCOMPRESSED_STEP, fileEnd - filePosition);
            chunk = fetch(limit);
            return;
        }
        int header = LittleEndian.getInt(fetch(HEADER_BYTES), 0) & ((1 << (HEADER_BYTES * Byte.SIZE)) - 1);
        limit = header >>> 1;
        chunk = fetch(limit);
        if ((header & 1) == 0) {
            ByteReader compressed = new ByteReader(chunk, 0, limit);
            chunk = decompressed.reserve(codec.blockSize());
            limit = decompressor.decompress(compressed, chunk, 0, codec.blockSize());
        }
    }

    private byte[] fetch(int length) {
        Damage.check(length <= fileEnd - filePosition, "a chunk runs past its stream");
        byte[] bytes = stored.reserve(length);
        file.readFully(filePosition, bytes, 0, length);
        filePosition += length;
        return bytes;
    }

    @Override
    public void close() {
        stored.close();
        decompressed.close();
    }
}
