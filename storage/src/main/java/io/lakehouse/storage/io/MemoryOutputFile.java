package io.lakehouse.storage.io;

import io.lakehouse.storage.bytes.ByteWriter;

/** A file that is written to memory, to be stored in one step or inside another. */
public record MemoryOutputFile(String location, ByteWriter bytes) implements OutputFile {
    public MemoryOutputFile(String location) {
        this(location, new ByteWriter(0));
    }

    @Override
    public long position() {
        return bytes.size();
    }

    @Override
    public void write(byte[] buffer, int offset, int length) {
        bytes.write(buffer, offset, length);
    }

    @Override
    public void finish() {}

    @Override
    public void close() {}
}
