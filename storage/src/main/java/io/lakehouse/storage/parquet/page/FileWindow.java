package io.lakehouse.storage.parquet.page;

import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.bytes.ReusableBuffer;
import io.lakehouse.storage.io.InputFile;

/** The part of a file that was fetched last. Small requests are served from one larger read. */
final class FileWindow implements AutoCloseable {
    private static final int READ_AHEAD_BYTES = 256 * 1024 - ReusableBuffer.SLACK;

    private final InputFile file;
    private final ReusableBuffer buffer = new ReusableBuffer();
    private byte[] bytes = new byte[0];
    private long start;
    private int length;

    FileWindow(InputFile file) {
        this.file = file;
    }

    /**
     * Some bytes of the file, valid until the next call.
     *
     * @param wantedEnd no byte from here on is fetched ahead of need
     */
    ByteReader get(long position, int count, long wantedEnd) {
        if (position < start || position + count > start + length) {
            fetch(position, (int) Math.max(count, Math.min(READ_AHEAD_BYTES, wantedEnd - position)));
        }
        return new ByteReader(bytes, (int) (position - start), count);
    }

    private void fetch(long position, int count) {
        boolean overlaps = position >= start && position < start + length;
        int kept = overlaps && count + ReusableBuffer.SLACK <= bytes.length ? (int) (start + length - position) : 0;
        System.arraycopy(bytes, length - kept, bytes, 0, kept);
        length = 0;
        bytes = buffer.reserve(count);
        file.readFully(position + kept, bytes, kept, count - kept);
        start = position;
        length = count;
    }

    @Override
    public void close() {
        buffer.close();
        bytes = new byte[0];
        length = 0;
    }
}
