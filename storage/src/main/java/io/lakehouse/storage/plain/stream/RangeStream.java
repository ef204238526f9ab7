package io.lakehouse.storage.plain.stream;

import io.lakehouse.storage.io.InputFile;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** Part of a file as a stream, fetched in blocks that grow as reading goes on. Closing it closes the file. */
final class RangeStream extends InputStream {
    private static final int FIRST_BLOCK_BYTES = 64 << 10;
    private static final int MAX_BLOCK_BYTES = 2 << 20;

    private final InputFile input;
    private final long end;
    private long position;
    private ByteBuffer block = ByteBuffer.allocate(0);

    RangeStream(InputFile input, long start, long end) {
        this.input = input;
        this.position = start;
        this.end = end;
    }

    @Override
    public int read() {
        return fill() ? Byte.toUnsignedInt(block.get()) : -1;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
        if (length > 0 && !fill()) {
            return -1;
        }
        int count = Math.min(length, block.remaining());
        block.get(buffer, offset, count);
        return count;
    }

    /** Exact, since the gzip reader goes on to a further member only if this says that there is one. */
    @Override
    public int available() {
        return (int) Math.min(Integer.MAX_VALUE, block.remaining() + end - position);
    }

    @Override
    public void close() {
        input.close();
    }

    private boolean fill() {
        if (block.hasRemaining() || position == end) {
            return block.hasRemaining();
        }
        int wanted = Math.min(MAX_BLOCK_BYTES, Math.max(FIRST_BLOCK_BYTES, block.capacity() * 2));
        int count = (int) Math.min(wanted, end - position);
        byte[] bytes = count <= block.capacity() ? block.array() : new byte[count];
        input.readFully(position, bytes, 0, count);
        position += count;
        block = ByteBuffer.wrap(bytes, 0, count);
        return true;
    }
}
