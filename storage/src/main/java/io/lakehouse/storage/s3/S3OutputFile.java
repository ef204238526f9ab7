package io.lakehouse.storage.s3;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.OutputFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.CompletedPart;

/** Sends a small file in one request, and a large one in parts while it is written. It appears only when finished. */
final class S3OutputFile implements OutputFile {
    private static final int FIRST_PART_BYTES = 8 << 20;

    /** Parts double in size after each so many, since S3 takes at most 10,000. */
    private static final int PARTS_PER_SIZE = 1250;

    private static final int MAX_DOUBLINGS = 7;

    /** Bounds the memory of all parts on their way. A writer that gets no permit sends its part itself. */
    private static final Semaphore PARTS_IN_FLIGHT =
            new Semaphore((int) Math.min(32, Runtime.getRuntime().maxMemory() / 32 / FIRST_PART_BYTES));

    private final S3Location location;
    private final S3Uploads uploads;
    private final Executor transfers;
    private final List<CompletedPart> sent = new ArrayList<>();
    private final Deque<CompletableFuture<CompletedPart>> pending = new ArrayDeque<>();
    private S3Uploads.@Nullable Multipart upload;
    private byte[] buffer = new byte[0];
    private int buffered;
    private int partCount;
    private long position;

    /** False once a call has failed or the file has ended, so that a file with a hole can never be finished. */
    private boolean usable = true;

    S3OutputFile(S3Location location, S3Uploads uploads, Executor transfers) {
        this.location = location;
        this.uploads = uploads;
        this.transfers = transfers;
    }

    @Override
    public String location() {
        return location.toString();
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        beginCall();
        for (int done = 0; done < length; ) {
            if (buffered == partBytes()) {
                sendPart();
            }
            int step = Math.min(length - done, partBytes() - buffered);
            if (buffered + step > buffer.length) {
                int wanted = partCount > 0 ? partBytes() : Math.max(buffered + step, 2 * buffer.length);
                buffer = Arrays.copyOf(buffer, Math.min(partBytes(), wanted));
            }
            System.arraycopy(bytes, offset + done, buffer, buffered, step);
            buffered += step;
            done += step;
        }
        position += length;
        usable = true;
    }

    @Override
    public void finish() {
        beginCall();
        S3Uploads.Multipart started = upload;
        if (started == null) {
            uploads.put(location, buffer, buffered);
        } else {
            sendPart();
            while (!pending.isEmpty()) {
                collectOldest();
            }
            uploads.complete(started, sent);
            upload = null;
        }
        buffer = new byte[0];
    }

    /** Waits for the parts on their way, since one that arrived after the abort would be kept and billed. */
    @Override
    public void close() {
        usable = false;
        buffer = new byte[0];
        S3Uploads.Multipart started = upload;
        upload = null;
        if (started != null) {
            pending.forEach(part -> part.handle((result, failure) -> true).join());
            uploads.abort(started);
        }
    }

    private void beginCall() {
        if (!usable) {
            throw new LakehouseException(ErrorCode.IO, "Cannot write " + location + ": it has failed or been closed");
        }
        usable = false;
    }

    private int partBytes() {
        return FIRST_PART_BYTES << Math.min(MAX_DOUBLINGS, partCount / PARTS_PER_SIZE);
    }

    private void sendPart() {
        S3Uploads.Multipart started = upload == null ? uploads.start(location) : upload;
        upload = started;
        int number = ++partCount;
        byte[] content = buffer;
        int length = buffered;
        buffered = 0;
        if (PARTS_IN_FLIGHT.tryAcquire()) {
            buffer = new byte[0];
            try {
                pending.add(CompletableFuture.supplyAsync(
                                () -> uploads.putPart(started, number, content, length), transfers)
                        .whenComplete((part, failure) -> PARTS_IN_FLIGHT.release()));
            } catch (RejectedExecutionException e) {
                PARTS_IN_FLIGHT.release();
                throw new LakehouseException(ErrorCode.CANCELLED, "The connection is closed", e);
            }
        } else {
            pending.add(CompletableFuture.completedFuture(uploads.putPart(started, number, content, length)));
        }
        while (!pending.isEmpty() && pending.getFirst().isDone()) {
            collectOldest();
        }
    }

    private void collectOldest() {
        try {
            sent.add(pending.getFirst().get());
            pending.removeFirst();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new LakehouseException(
                    ErrorCode.CANCELLED, "Cannot write " + location + ": the thread was interrupted", e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof LakehouseException failure) {
                throw new LakehouseException(failure.code(), failure.getMessage(), failure);
            }
            throw new LakehouseException(ErrorCode.IO, "Cannot write " + location + ": " + e.getCause(), e);
        }
    }
}
