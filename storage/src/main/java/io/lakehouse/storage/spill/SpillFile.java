package io.lakehouse.storage.spill;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.work.Leftovers;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32C;

/**
 * A temporary file of blocks that only its owner can read. Where the operating system allows, its name is removed as
 * soon as it is open, so that not even a crash leaves it behind. Not thread-safe.
 */
public final class SpillFile implements AutoCloseable {
    private final Path path;
    /** Not a channel, which an interrupt of any thread that uses it would close. */
    private final RandomAccessFile file;

    private long length;
    private int liveBlocks;

    /** The place of some bytes, and their checksum. */
    public record Block(SpillFile file, long offset, int length, long checksum) {}

    public SpillFile(Path directory) {
        try {
            path = Files.createTempFile(Files.createDirectories(directory), "lakehouse-", ".spill");
            try {
                file = new RandomAccessFile(path.toFile(), "rw");
            } finally {
                unlink();
            }
        } catch (IOException e) {
            throw failure("create a temporary file in", directory, e);
        }
    }

    public long length() {
        return length;
    }

    public Block append(byte[] bytes, int count) {
        try {
            file.seek(length);
            file.write(bytes, 0, count);
        } catch (IOException e) {
            throw failure("write the temporary file", path, e);
        }
        Block block = new Block(this, length, count, checksum(bytes, count));
        length += count;
        liveBlocks++;
        return block;
    }

    public byte[] read(Block block) {
        byte[] bytes = new byte[block.length()];
        try {
            file.seek(block.offset());
            file.readFully(bytes);
        } catch (IOException e) {
            throw failure("read the temporary file", path, e);
        }
        if (checksum(bytes, bytes.length) != block.checksum()) {
            throw new LakehouseException(ErrorCode.IO, "The temporary file " + path + " was damaged while in use");
        }
        return bytes;
    }

    /** Notes that one block will not be read again, and tells whether that was the last. */
    public boolean releaseBlock() {
        return --liveBlocks == 0;
    }

    private static long checksum(byte[] bytes, int count) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, 0, count);
        return checksum.getValue();
    }

    private static LakehouseException failure(String action, Path place, IOException cause) {
        return new LakehouseException(
                ErrorCode.IO,
                "The query does not fit in memory and cannot " + action + " " + place + " (see temp_directory): "
                        + cause,
                cause);
    }

    private void unlink() {
        try {
            Files.deleteIfExists(path);
        } catch (IOException e) {
            // Windows does not delete an open file, so closing tries again.
        }
    }

    /** Closing gives the blocks back, which takes a while for a large file. */
    @Override
    public void close() {
        Leftovers.remove(this::closeNow);
    }

    private void closeNow() {
        try {
            file.close();
        } catch (IOException e) {
            // Nothing in the file is needed any more.
        }
        unlink();
    }
}
