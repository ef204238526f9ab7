package io.lakehouse.storage.plain;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.InputFile;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.plain.stream.StreamCompression;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** A Parquet file that was compressed as a whole. Its reader jumps about, so it is held in memory. */
record InflatedFile(String location, ByteBuffer content) implements InputFile {
    private static final int MAX_BYTES = 256 << 20;

    /** The file as it is, unless both its name and its content say that it is compressed. */
    static InputFile open(ObjectStore store, StoredObject object) {
        InputFile input = store.open(object.location(), object.version());
        boolean named = StreamCompression.ofName(object.location()) != StreamCompression.NONE;
        StreamCompression compression = named ? StreamCompression.ofStored(input) : StreamCompression.NONE;
        if (compression == StreamCompression.NONE) {
            return input;
        }
        try (InputStream stream = compression.open(input)) {
            byte[] content = stream.readNBytes(MAX_BYTES);
            if (stream.read() >= 0) {
                throw new LakehouseException(
                        ErrorCode.LIMIT_EXCEEDED,
                        object.location() + " is compressed as a whole and holds more than 256 MB. Unpack it first.");
            }
            return new InflatedFile(object.location(), ByteBuffer.wrap(content));
        } catch (IOException e) {
            throw StreamCompression.damaged(e).at(object.location());
        }
    }

    @Override
    public long length() {
        return content.capacity();
    }

    @Override
    public void readFully(long position, byte[] buffer, int offset, int length) {
        if (position < 0 || position + length > length()) {
            throw new LakehouseException(ErrorCode.CORRUPT_DATA, location + " ends too early");
        }
        content.get((int) position, buffer, offset, length);
    }

    @Override
    public void close() {}
}
