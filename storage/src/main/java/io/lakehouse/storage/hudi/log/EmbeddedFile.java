package io.lakehouse.storage.hudi.log;

import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.io.InputFile;

/** A file that lies within another, which it closes. */
record EmbeddedFile(InputFile outer, long offset, long length) implements InputFile {
    @Override
    public String location() {
        return outer.location() + "@" + offset;
    }

    @Override
    public void readFully(long position, byte[] buffer, int from, int count) {
        Damage.check(position >= 0 && position + count <= length, "a log block ends too early");
        outer.readFully(offset + position, buffer, from, count);
    }

    @Override
    public void close() {
        outer.close();
    }
}
