package io.lakehouse.storage.hudi.slice;

import io.lakehouse.storage.io.ByteRange;
import io.lakehouse.storage.io.InputFile;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;

/** A base file. Its name holds a file id and an instant, so its footer, which is large, need be read only once. */
record UniquelyNamedFile(InputFile file) implements InputFile {
    @Override
    public String location() {
        return file.location();
    }

    @Override
    public long length() {
        return file.length();
    }

    @Override
    public void readFully(long position, byte[] buffer, int offset, int length) {
        file.readFully(position, buffer, offset, length);
    }

    @Override
    public void prefetch(List<ByteRange> ranges) {
        file.prefetch(ranges);
    }

    @Override
    public Optional<Executor> background() {
        return file.background();
    }

    @Override
    public boolean hasUniqueName() {
        return true;
    }

    @Override
    public void close() {
        file.close();
    }
}
