package io.lakehouse.storage.commit;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;

final class SystemEnvironment implements Environment {
    static final SystemEnvironment INSTANCE = new SystemEnvironment();

    private final SecureRandom random = new SecureRandom();

    private SystemEnvironment() {}

    @Override
    public Instant now() {
        return Instant.now();
    }

    @Override
    public long randomLong() {
        return random.nextLong();
    }

    @Override
    public void sleep(Duration duration) {
        try {
            Thread.sleep(duration.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new LakehouseException(ErrorCode.CANCELLED, "The thread was interrupted", e);
        }
    }
}
