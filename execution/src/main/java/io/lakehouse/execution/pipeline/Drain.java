package io.lakehouse.execution.pipeline;

import io.lakehouse.storage.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads stages into sinks, in no particular order. The calling thread runs the first lane and pool threads run the
 * others. The caller then finishes any lane that the pool has not, so it never waits for a task that is only queued.
 */
final class Drain<S extends Sink> {
    private final QueryContext context;
    private final Supplier<S> sinkFactory;
    private final @Nullable Stopwatch stopwatch = Stopwatch.current();
    private final List<SinkSlot> slots = new ArrayList<>();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private long earlierMorsels;

    Drain(QueryContext context, Supplier<S> sinkFactory) {
        this.context = context;
        this.sinkFactory = sinkFactory;
    }

    /** Returns, or throws, only when no thread is working on the stage any more. */
    void read(Stage stage) {
        AtomicLong nextMorsel = new AtomicLong();
        List<Lane> lanes = new ArrayList<>();
        for (int i = 0; i < Math.min(context.threads(), stage.morselCount()); i++) {
            if (i == slots.size()) {
                slots.add(new SinkSlot());
            }
            lanes.add(new Lane(stage, nextMorsel, slots.get(i)));
        }
        lanes.stream().skip(1).forEach(lane -> context.pool().submit(lane::help));
        lanes.forEach(Lane::finish);
        Throwable firstFailure = failure.get();
        if (firstFailure != null) {
            throw Failures.translate(firstFailure);
        }
        earlierMorsels += stage.morselCount();
    }

    List<S> sinks() {
        List<S> sinks = new ArrayList<>();
        for (SinkSlot slot : slots) {
            if (slot.sink != null) {
                sinks.add(slot.sink);
            }
        }
        return sinks;
    }

    /** The sink that the lanes at one position share from stage to stage. */
    private final class SinkSlot {
        private @Nullable S sink;

        void add(Batch batch, long morsel) {
            if (sink == null) {
                sink = sinkFactory.get();
            }
            sink.add(batch, earlierMorsels + morsel);
        }
    }

    private final class Lane {
        private final ReentrantLock lock = new ReentrantLock();
        private final long morselCount;
        private final AtomicLong nextMorsel;
        private final MorselCursor cursor;
        private final SinkSlot slot;
        private long morsel;
        private boolean finished;

        Lane(Stage stage, AtomicLong nextMorsel, SinkSlot slot) {
            this.morselCount = stage.morselCount();
            this.nextMorsel = nextMorsel;
            this.cursor = new MorselCursor(stage);
            this.slot = slot;
        }

        /** Works for one time slice on a pool thread, unless the caller has taken the lane over. */
        void help() {
            if (!lock.tryLock()) {
                return;
            }
            boolean unfinished;
            try {
                Stopwatch.switchTo(stopwatch);
                long start = System.nanoTime();
                while (!finished && !context.pool().shouldYield(start)) {
                    step();
                }
                unfinished = !finished;
            } finally {
                lock.unlock();
                Stopwatch.switchTo(null);
            }
            if (unfinished) {
                context.pool().submit(this::help);
            }
        }

        void finish() {
            Stopwatch waiting = Stopwatch.switchTo(null);
            lock.lock();
            try {
                Stopwatch.switchTo(waiting);
                while (!finished) {
                    step();
                }
            } finally {
                lock.unlock();
            }
        }

        private void step() {
            try {
                if (failure.get() == null) {
                    context.checkCancelled();
                    readBatch();
                } else {
                    finished = true;
                    cursor.close();
                }
            } catch (RuntimeException | Error e) {
                failure.compareAndSet(null, e);
            }
        }

        private void readBatch() {
            if (!cursor.isOpen()) {
                morsel = nextMorsel.getAndIncrement();
                if (morsel >= morselCount) {
                    finished = true;
                    return;
                }
                cursor.open(morsel);
            }
            Batch batch = cursor.next();
            if (batch != null && batch.size() > 0) {
                slot.add(batch, morsel);
            }
        }
    }
}
