package io.lakehouse.storage.io;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** An exclusive lock on a local file, which the operating system releases when its process dies. */
public final class LocalLock implements AutoCloseable {
    /** Closing any channel of a file drops the process's lock on it, so a file held here is never opened again. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final FileChannel channel;

    private LocalLock(Path path, FileChannel channel) {
        this.path = path;
        this.channel = channel;
    }

    /** Creates the file if need be. Empty if another thread or process holds it. */
    public static Optional<LocalLock> tryAcquire(String location) {
        try {
            Path given = LocalDisk.path(location);
            Path directory = LocalDisk.parent(given);
            LocalDisk.createDirectories(directory);
            Path path = directory.toRealPath().resolve(given.getFileName());
            return HELD.add(path) ? lock(path) : Optional.empty();
        } catch (IOException e) {
            throw LocalDisk.failure("lock", location, e);
        }
    }

    private static Optional<LocalLock> lock(Path path) throws IOException {
        FileChannel channel = null;
        boolean locked = false;
        try {
            channel = FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            locked = channel.tryLock() != null;
            return locked ? Optional.of(new LocalLock(path, channel)) : Optional.empty();
        } finally {
            if (!locked) {
                release(path, channel);
            }
        }
    }

    private static void release(Path path, @Nullable FileChannel channel) {
        try {
            if (channel != null) {
                channel.close();
            }
        } catch (IOException e) {
            // The work under the lock is done, so this must not pass for its failure.
            LoggerFactory.getLogger(LocalLock.class).warn("Cannot unlock " + path, e);
        } finally {
            HELD.remove(path);
        }
    }

    @Override
    public void close() {
        release(path, channel);
    }
}
