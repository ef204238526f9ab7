package io.lakehouse.storage.remote;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.ByteRange;
import io.lakehouse.storage.io.InputFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;

/**
 * A remote file read through the cache. A block is requested once, however many readers want it. Closing the file does
 * not stop what was requested ahead, since another reader of the same file may be about to use it.
 */
public final class CachedInputFile implements InputFile {
    private static final long MAX_PREFETCH_BYTES = 32 << 20;

    /** So many files can fetch ahead at once before they push each other's blocks out of the cache. */
    private static final int FILES_PER_CACHE = 16;

    private final String location;
    private final RemoteFile file;
    private final RangeSource source;
    private final BlockCache cache;
    private final Executor transfers;
    private final Executor background;
    private final ReadPlan plan;

    /** {@code transfers} must run every task that it accepts, and its tasks must never wait for one another. */
    public CachedInputFile(
            String location,
            RemoteFile file,
            RangeSource source,
            BlockCache cache,
            Executor transfers,
            Executor background) {
        this.location = location;
        this.file = file;
        this.source = source;
        this.cache = cache;
        this.transfers = transfers;
        this.background = background;
        plan = new ReadPlan(file, Math.min(MAX_PREFETCH_BYTES, cache.capacity() / FILES_PER_CACHE));
    }

    @Override
    public String location() {
        return location;
    }

    @Override
    public long length() {
        return file.length();
    }

    @Override
    public Optional<Executor> background() {
        return Optional.of(background);
    }

    @Override
    public void prefetch(List<ByteRange> ranges) {
        plan.announce(ranges).forEach(span -> request(span.first, span.end, this::runInBackground));
    }

    @Override
    public void readFully(long position, byte[] buffer, int offset, int count) {
        if (count == 0) {
            return;
        }
        if (position < 0 || count > file.length() - position) {
            throw new LakehouseException(
                    ErrorCode.CORRUPT_DATA,
                    location + " is cut short or damaged: it has " + file.length() + " bytes, but " + count
                            + " were expected at offset " + position);
        }
        plan.onRead(position, count).forEach(span -> request(span.first, span.end, this::runInBackground));
        int first = file.blockAt(position);
        List<byte[]> blocks = await(first, file.blockAt(position + count - 1) + 1);
        int done = 0;
        for (int i = 0; i < blocks.size(); i++) {
            int skipped = (int) (position + done - file.start(first + i));
            int step = Math.min(count - done, blocks.get(i).length - skipped);
            System.arraycopy(blocks.get(i), skipped, buffer, offset + done, step);
            done += step;
        }
    }

    /** Another reader's request may fail for reasons of its own, such as being cancelled; it is then made again. */
    private List<byte[]> await(int first, int end) {
        while (true) {
            List<BlockTransfer> own = new ArrayList<>();
            List<CompletableFuture<byte[]>> pending = request(first, end, own::add);
            if (!own.isEmpty()) {
                own.subList(1, own.size()).forEach(this::runInBackground);
                own.get(0).run(source);
            }
            try {
                List<byte[]> blocks = new ArrayList<>();
                for (CompletableFuture<byte[]> block : pending) {
                    blocks.add(block.get());
                }
                return blocks;
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new LakehouseException(
                        ErrorCode.CANCELLED, "Cannot read " + location + ": the thread was interrupted", e);
            } catch (ExecutionException e) {
                // Each round runs one request on this thread, so it either gets further or throws.
            }
        }
    }

    /** Claims the blocks that nobody has asked for, and hands the starter one transfer for each run of them. */
    private List<CompletableFuture<byte[]>> request(int first, int end, Consumer<BlockTransfer> starter) {
        List<CompletableFuture<byte[]>> blocks = new ArrayList<>();
        List<BlockTransfer> runs = new ArrayList<>();
        BlockTransfer run = null;
        for (int index = first; index < end; index++) {
            CompletableFuture<byte[]> offered = new CompletableFuture<>();
            CompletableFuture<byte[]> block = cache.claim(file, index, offered);
            blocks.add(block);
            if (block == offered) {
                if (run == null || run.nextBlock() != index || run.blockCount() == ReadPlan.MAX_REQUEST_BLOCKS) {
                    run = new BlockTransfer(file, index);
                    runs.add(run);
                }
                run.add(block);
            }
        }
        runs.forEach(starter);
        return blocks;
    }

    private void runInBackground(BlockTransfer transfer) {
        try {
            transfers.execute(() -> {
                try {
                    transfer.run(source);
                } catch (RuntimeException e) {
                    // Whoever needs the blocks asks again, and reports the failure.
                }
            });
        } catch (RejectedExecutionException | OutOfMemoryError e) {
            transfer.fail(e);
        }
    }

    @Override
    public void close() {}
}
