package io.lakehouse.storage.io;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;

/** A file whose bytes are at hand. */
public final class MemoryInputFile implements InputFile {
    private final String location;
    private final byte[] content;

    public MemoryInputFile(String location, byte[] content) {
        this.location = location;
        this.content = content;
    }

    @Override
    public String location() {
        return location;
    }

    @Override
    public long length() {
        return content.length;
    }

    @Override
    public void readFully(long position, byte[] buffer, int offset, int length) {
        if (position < 0 || position > content.length - length) {
            throw new LakehouseException(ErrorCode.CORRUPT_DATA, location + " is cut short or damaged");
        }
        System.arraycopy(content, (int) position, buffer, offset, length);
    }

    @Override
    public void close() {}
}
