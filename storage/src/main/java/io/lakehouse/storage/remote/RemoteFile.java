package io.lakehouse.storage.remote;

/**
 * One content of a remote file, and its division into blocks. Blocks end at the file's end, and only the first is
 * short, so a request for the last bytes gives whole blocks before the length is known.
 *
 * @param name tells apart every store, every set of credentials and every location
 * @param tag the store's own name for this content
 */
public record RemoteFile(String name, String tag, long length) {
    public static final int BLOCK_BYTES = 64 << 10;

    int blockCount() {
        return Math.toIntExact((length + BLOCK_BYTES - 1) / BLOCK_BYTES);
    }

    int blockAt(long position) {
        return blockCount() - 1 - (int) ((length - 1 - position) / BLOCK_BYTES);
    }

    /** For {@link #blockCount}, the file's length. */
    long start(int block) {
        return Math.max(0, length - (long) (blockCount() - block) * BLOCK_BYTES);
    }

    int blockLength(int block) {
        return (int) (start(block + 1) - start(block));
    }
}
