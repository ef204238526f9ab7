package io.lakehouse.storage.remote;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** One request for neighbouring blocks. Each can be read as soon as it has arrived. */
final class BlockTransfer implements RangeSource.Receiver {
    private final RemoteFile file;
    private final int first;
    private final List<CompletableFuture<byte[]>> blocks = new ArrayList<>();
    private int received;

    BlockTransfer(RemoteFile file, int first) {
        this.file = file;
        this.first = first;
    }

    /** The index of the block that {@link #add} would add. */
    int nextBlock() {
        return first + blocks.size();
    }

    int blockCount() {
        return blocks.size();
    }

    void add(CompletableFuture<byte[]> block) {
        blocks.add(block);
    }

    /** Ends every block, with its bytes or with the failure. */
    void run(RangeSource source) {
        try {
            source.fetch(this);
        } catch (RuntimeException | Error e) {
            fail(e);
            throw e;
        }
    }

    void fail(Throwable failure) {
        blocks.forEach(block -> block.completeExceptionally(failure));
    }

    @Override
    public long position() {
        return file.start(first + received);
    }

    @Override
    public long end() {
        return file.start(nextBlock());
    }

    @Override
    public void receive(InputStream bytes) throws IOException {
        for (; received < blocks.size(); received++) {
            byte[] block = new byte[file.blockLength(first + received)];
            if (bytes.readNBytes(block, 0, block.length) < block.length) {
                throw new EOFException("the download was cut short");
            }
            blocks.get(received).complete(block);
        }
    }
}
