package io.lakehouse.storage.io;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.slf4j.LoggerFactory;

final class LocalOutputFile implements OutputFile {
    private final String location;
    private final Path path;
    private final FileChannel channel;
    private long position;
    private boolean finished;

    private LocalOutputFile(String location, Path path, FileChannel channel) {
        this.location = location;
        this.path = path;
        this.channel = channel;
    }

    static LocalOutputFile create(String location) {
        Path path = LocalDisk.path(location);
        try {
            LocalDisk.createDirectories(LocalDisk.parent(path));
            return new LocalOutputFile(location, path, FileChannel.open(path, CREATE_NEW, WRITE));
        } catch (IOException e) {
            throw LocalDisk.failure("create", location, e);
        }
    }

    Path path() {
        return path;
    }

    @Override
    public String location() {
        return location;
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public void write(byte[] buffer, int offset, int length) {
        try {
            int done = 0;
            while (done < length) {
                int step = Math.min(length - done, LocalDisk.MAX_TRANSFER_BYTES);
                done += channel.write(ByteBuffer.wrap(buffer, offset + done, step));
            }
            position += length;
        } catch (IOException e) {
            throw LocalDisk.failure("write", location, e);
        }
    }

    /** Ends the writing. A sync that failed is never tried again: the kernel may have dropped the pages. */
    void syncContent() {
        try (FileChannel closing = channel) {
            closing.force(true);
        } catch (IOException e) {
            throw LocalDisk.failure("sync", location, e);
        }
    }

    @Override
    public void finish() {
        syncContent();
        try {
            LocalDisk.syncParent(path);
        } catch (IOException e) {
            throw LocalDisk.failure("sync the directory of", location, e);
        }
        finished = true;
    }

    @Override
    public void close() {
        if (finished) {
            return;
        }
        try {
            channel.close();
            Files.deleteIfExists(path);
        } catch (IOException e) {
            // Nothing refers to the file, so this must not hide the caller's own outcome.
            LoggerFactory.getLogger(LocalOutputFile.class).debug("Could not remove {}", location, e);
        }
    }
}
