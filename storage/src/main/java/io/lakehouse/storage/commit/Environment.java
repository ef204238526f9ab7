package io.lakehouse.storage.commit;

import java.time.Duration;
import java.time.Instant;
import java.util.UUID;

/** Time and chance, behind one seam so that tests can control them. Thread-safe. */
public interface Environment {
    Instant now();

    long randomLong();

    /** Fails with {@code CANCELLED} if the thread is interrupted. */
    void sleep(Duration duration);

    /** A version 4 UUID. */
    default UUID randomUuid() {
        return new UUID((randomLong() & ~0xF000L) | 0x4000L, (randomLong() >>> 2) | Long.MIN_VALUE);
    }

    static Environment system() {
        return SystemEnvironment.INSTANCE;
    }
}
