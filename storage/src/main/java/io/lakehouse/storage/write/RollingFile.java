package io.lakehouse.storage.write;

import io.lakehouse.storage.file.DataFileWriter;
import io.lakehouse.storage.file.WrittenFile;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.work.Checkpoints;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The files of one partition: threads share the newest, and the next begins when it is long enough. Thread-safe. */
final class RollingFile implements AutoCloseable {
    private final Supplier<DataFileWriter> creator;
    private final long targetBytes;
    private final Runnable cancellation;
    private final Consumer<WrittenFile> finished;
    private @Nullable SharedFile current;
    private volatile boolean abandoned;

    private static final class SharedFile {
        final DataFileWriter writer;

        /** The calls in progress, plus one while it is the current file. The last to leave finishes it. */
        final AtomicInteger users = new AtomicInteger(1);

        SharedFile(DataFileWriter writer) {
            this.writer = writer;
        }
    }

    RollingFile(
            Supplier<DataFileWriter> creator, long targetBytes, Runnable cancellation, Consumer<WrittenFile> finished) {
        this.creator = creator;
        this.targetBytes = targetBytes;
        this.cancellation = cancellation;
        this.finished = finished;
    }

    void write(Batch rows) {
        use(enter(), writer -> writer.write(rows));
    }

    /** The heap that {@link #flush} would free. While a thread is writing, that thread frees it soon enough. */
    synchronized long idleBytes() {
        return current == null || current.users.get() > 1 ? 0 : current.writer.bufferedBytes();
    }

    void flush() {
        enterIfOpen().ifPresent(file -> use(file, DataFileWriter::flush));
    }

    void finish() {
        if (abandoned) {
            throw new IllegalStateException("A write that has failed cannot be finished");
        }
        detach().ifPresent(this::leave);
    }

    /** Discards the unfinished file. */
    @Override
    public void close() {
        abandoned = true;
        detach().ifPresent(this::leave);
    }

    private void use(SharedFile file, Consumer<DataFileWriter> action) {
        try {
            Checkpoints.runDuring(cancellation, () -> action.accept(file.writer));
            if (file.writer.estimatedLength() >= targetBytes) {
                retire(file);
            }
        } catch (RuntimeException | Error e) {
            abandoned = true;
            throw e;
        } finally {
            leave(file);
        }
    }

    private synchronized SharedFile enter() {
        if (current == null) {
            current = new SharedFile(creator.get());
        }
        current.users.incrementAndGet();
        return current;
    }

    private synchronized Optional<SharedFile> enterIfOpen() {
        return current == null ? Optional.empty() : Optional.of(enter());
    }

    private synchronized void retire(SharedFile file) {
        if (file.equals(current)) {
            current = null;
            file.users.decrementAndGet();
        }
    }

    private synchronized Optional<SharedFile> detach() {
        Optional<SharedFile> file = Optional.ofNullable(current);
        current = null;
        return file;
    }

    private void leave(SharedFile file) {
        if (file.users.decrementAndGet() == 0) {
            try (DataFileWriter writer = file.writer) {
                if (!abandoned) {
                    finished.accept(Checkpoints.during(cancellation, writer::finish));
                }
            }
        }
    }
}
