package io.lakehouse.storage.io;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

final class LocalInputFile implements InputFile {
    private final String location;
    private final FileChannel channel;
    private long length = -1;

    private LocalInputFile(String location, FileChannel channel) {
        this.location = location;
        this.channel = channel;
    }

    static LocalInputFile open(String location) {
        try {
            return new LocalInputFile(location, FileChannel.open(LocalDisk.path(location)));
        } catch (IOException e) {
            throw LocalDisk.failure("read", location, e);
        }
    }

    @Override
    public String location() {
        return location;
    }

    @Override
    public synchronized long length() {
        try {
            if (length < 0) {
                length = channel.size();
            }
            return length;
        } catch (IOException e) {
            throw LocalDisk.failure("read", location, e);
        }
    }

    @Override
    public void readFully(long position, byte[] buffer, int offset, int count) {
        try {
            int done = 0;
            while (done < count) {
                int step = Math.min(count - done, LocalDisk.MAX_TRANSFER_BYTES);
                int read =
                        position < 0 ? -1 : channel.read(ByteBuffer.wrap(buffer, offset + done, step), position + done);
                if (read < 0) {
                    throw new LakehouseException(
                            ErrorCode.CORRUPT_DATA,
                            location + " is cut short or damaged: it has " + length() + " bytes, but " + count
                                    + " were expected at offset " + position);
                }
                done += read;
            }
        } catch (IOException e) {
            throw LocalDisk.failure("read", location, e);
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw LocalDisk.failure("close", location, e);
        }
    }
}
