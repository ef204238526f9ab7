package io.lakehouse.execution.engine;

import io.lakehouse.execution.pipeline.Cancellation;
import io.lakehouse.execution.pipeline.Failures;
import io.lakehouse.execution.pipeline.Operator;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A query's rows as its caller reads them. Closes the query as soon as it ends in any way. */
final class ResultReader implements BatchReader {
    private final Query query;
    private final Cancellation cancellation;
    private final BatchReader rows;
    private final ReentrantLock lock = new ReentrantLock();
    private boolean released;
    private boolean cancelledWhileIdle;

    private ResultReader(Query query, Operator root) {
        this.query = query;
        cancellation = query.context().cancellation();
        rows = query.context().stream(root);
    }

    static ResultReader open(Query query, Supplier<Operator> root) {
        try {
            ResultReader reader = new ResultReader(query, root.get());
            reader.cancellation.onCancel(reader::releaseIfIdle);
            return reader;
        } catch (RuntimeException | VirtualMachineError e) {
            query.close();
            throw Failures.translate(e);
        }
    }

    @Override
    public @Nullable Batch next() {
        lock.lock();
        try {
            if (cancelledWhileIdle) {
                cancellation.check();
            }
            return released ? null : read();
        } finally {
            lock.unlock();
        }
    }

    private @Nullable Batch read() {
        try {
            cancellation.resume();
            Batch batch = rows.next();
            if (batch == null) {
                release();
            } else {
                cancellation.pause();
            }
            return batch;
        } catch (RuntimeException | VirtualMachineError e) {
            release();
            throw Failures.translate(e);
        }
    }

    /** A reader that is at work notices the cancellation by itself. */
    private void releaseIfIdle() {
        if (!lock.isHeldByCurrentThread() && lock.tryLock()) {
            try {
                cancelledWhileIdle = !released;
                release();
            } finally {
                lock.unlock();
            }
        }
    }

    private void release() {
        if (!released) {
            released = true;
            cancellation.resume();
            try (query) {
                rows.close();
            }
        }
    }

    @Override
    public void close() {
        lock.lock();
        try {
            release();
        } finally {
            lock.unlock();
        }
    }
}
