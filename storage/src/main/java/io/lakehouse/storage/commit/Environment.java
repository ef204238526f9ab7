package io.lakehouse.storage.commit;

import io.lakehouse.storage.io.LocalLock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/** Time, chance and the locks of the operating system, behind one seam so that tests can control them. Thread-safe. */
public interface Environment {
    Instant now();

    long randomLong();

    /** Fails with {@code CANCELLED} if the thread is interrupted. */
    void sleep(Duration duration);

    /** A version 4 UUID. */
    default UUID randomUuid() {
        return new UUID((randomLong() & ~0xF000L) | 0x4000L, (randomLong() >>> 2) | Long.MIN_VALUE);
    }

    /**
     * Takes an exclusive lock on a local file, which is created if need be. Empty if another thread or process holds
     * it. A process that dies loses its locks.
     */
    default Optional<Lock> tryLock(String location) {
        return LocalLock.tryAcquire(location).map(held -> held::close);
    }

    /** A lock that is held until it is closed. */
    interface Lock extends AutoCloseable {
        @Override
        void close();
    }

    static Environment system() {
        return SystemEnvironment.INSTANCE;
    }
}
