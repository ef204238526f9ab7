package io.lakehouse.execution.pipeline;

import io.lakehouse.execution.memory.Reservation;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.DictionaryVector;
import io.lakehouse.storage.vector.Vector;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives one stage's batches in order, while pool threads read a bounded amount ahead.
 *
 * <p>No pool thread ever waits here: when the buffer is full the helpers end, and the consumer starts them again as
 * it takes batches. The consumer reads for itself when the batch that it needs is not ready. A failure is raised at its
 * place in the order, so one that lies beyond a LIMIT is never seen.
 */
final class ReadAhead implements BatchReader {
    private static final long BYTES_PER_LANE = 16 << 20;
    private static final int MEMORY_LIMIT_DIVISOR = 16;
    private static final int MORSELS_PER_LANE = 16;
    /** What a batch costs besides its vectors' arrays. */
    private static final int BATCH_OVERHEAD_BYTES = 256;

    private final QueryContext context;
    private final long morselCount;
    private final long maxBufferedBytes;
    private final Reservation reservation;
    private final List<Lane> lanes = new ArrayList<>();
    private final Deque<Morsel> morsels = new ArrayDeque<>();

    private long nextMorsel;
    private long bufferedBytes;
    private boolean bufferFull;
    private int helpers;
    private boolean closed;
    /** Helpers start only once the consumer's first read has proved not to be enough. */
    private boolean warm;

    /** A morsel that was started, and what has been read of it but not yet taken. */
    private static final class Morsel {
        final long number;
        final Lane lane;
        final Deque<Batch> ready = new ArrayDeque<>();
        boolean ended;

        @Nullable
        Throwable failure;

        Morsel(long number, Lane lane) {
            this.number = number;
            this.lane = lane;
        }
    }

    private static final class Lane {
        final MorselCursor cursor;
        boolean hasMorsel;
        boolean running;

        Lane(Stage stage) {
            cursor = new MorselCursor(stage);
        }
    }

    ReadAhead(QueryContext context, Stage stage) {
        this.context = context;
        morselCount = stage.morselCount();
        for (int i = 0; i < Math.min(context.threads(), morselCount); i++) {
            lanes.add(new Lane(stage));
        }
        maxBufferedBytes =
                Math.min(BYTES_PER_LANE * lanes.size(), context.memory().limit() / MEMORY_LIMIT_DIVISOR);
        reservation = context.memory().newReservation("a result");
    }

    @Override
    public @Nullable Batch next() {
        while (true) {
            context.checkCancelled();
            Morsel work;
            synchronized (this) {
                Batch batch = takeReady();
                if (batch != null || (morsels.isEmpty() && nextMorsel == morselCount)) {
                    startHelpers();
                    warm = true;
                    return batch;
                }
                work = claim();
                startHelpers();
                if (work == null) {
                    awaitHelper();
                    continue;
                }
            }
            boolean foundRows = read(work);
            warm |= !foundRows;
        }
    }

    private @Nullable Batch takeReady() {
        for (Morsel first = morsels.peek(); first != null; first = morsels.peek()) {
            Batch batch = first.ready.poll();
            if (batch != null) {
                addBuffered(-sizeOf(batch));
                return batch;
            }
            if (first.failure != null) {
                throw Failures.translate(first.failure);
            }
            if (!first.ended) {
                return null;
            }
            morsels.remove();
        }
        return null;
    }

    /** Picks the earliest morsel that may be read further, or starts another, and marks its lane as running. */
    private @Nullable Morsel claim() {
        for (Morsel morsel : morsels) {
            boolean awaited = morsel.equals(morsels.peek()) && morsel.ready.isEmpty();
            if (!morsel.ended && !morsel.lane.running && (awaited || !bufferFull)) {
                morsel.lane.running = true;
                return morsel;
            }
        }
        if (nextMorsel == morselCount || bufferFull || morsels.size() >= MORSELS_PER_LANE * lanes.size()) {
            return null;
        }
        for (Lane lane : lanes) {
            if (!lane.hasMorsel) {
                lane.hasMorsel = true;
                lane.running = true;
                morsels.add(new Morsel(nextMorsel++, lane));
                return morsels.getLast();
            }
        }
        return null;
    }

    /** Reads one batch of a claimed morsel, outside the lock, and tells whether it had rows. */
    private boolean read(Morsel morsel) {
        MorselCursor cursor = morsel.lane.cursor;
        try {
            if (!cursor.isOpen()) {
                cursor.open(morsel.number);
            }
            Batch batch = cursor.next();
            deliver(morsel, batch);
            return batch != null && batch.size() > 0;
        } catch (RuntimeException | Error e) {
            fail(morsel, e);
            return false;
        }
    }

    private synchronized void deliver(Morsel morsel, @Nullable Batch batch) {
        if (batch == null) {
            morsel.ended = true;
            morsel.lane.hasMorsel = false;
        } else if (batch.size() > 0) {
            addBuffered(sizeOf(batch));
            morsel.ready.add(batch);
        }
        morsel.lane.running = false;
        notifyAll();
    }

    /** The lane keeps its morsel, so that it is not used again. */
    private synchronized void fail(Morsel morsel, Throwable failure) {
        morsel.failure = failure;
        morsel.ended = true;
        morsel.lane.running = false;
        notifyAll();
    }

    private void addBuffered(long bytes) {
        bufferedBytes += bytes;
        boolean reserved = reservation.tryResize(bufferedBytes);
        bufferFull = !reserved || bufferedBytes > maxBufferedBytes;
    }

    /** Leaves out dictionaries, which many batches share. */
    private static long sizeOf(Batch batch) {
        long bytes = BATCH_OVERHEAD_BYTES;
        for (Vector column : batch.columns()) {
            bytes += column instanceof DictionaryVector ? (long) batch.size() * Integer.BYTES : column.retainedBytes();
        }
        return bytes;
    }

    private void startHelpers() {
        while (warm && !bufferFull && !morsels.isEmpty() && helpers < lanes.size() - 1) {
            helpers++;
            context.pool().submit(this::help);
        }
    }

    private void help() {
        long start = System.nanoTime();
        while (!context.pool().shouldYield(start)) {
            Morsel work;
            synchronized (this) {
                work = closed ? null : claim();
                if (work == null) {
                    helpers--;
                    return;
                }
            }
            read(work);
        }
        context.pool().submit(this::help);
    }

    /** Waits for a running lane, which never takes longer than a batch. */
    @SuppressWarnings("WaitNotInLoop") // The callers loop.
    private void awaitHelper() {
        Stopwatch waiting = Stopwatch.switchTo(null);
        try {
            wait();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            Stopwatch.switchTo(waiting);
        }
    }

    @Override
    public void close() {
        boolean interrupted = false;
        synchronized (this) {
            closed = true;
            while (lanes.stream().anyMatch(lane -> lane.running)) {
                interrupted |= Thread.interrupted();
                awaitHelper();
            }
            morsels.clear();
            reservation.close();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        lanes.forEach(lane -> lane.cursor.close());
    }
}
