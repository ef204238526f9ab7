package io.lakehouse.storage.iceberg;

import io.lakehouse.storage.commit.Environment;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The real time and real chance, which files and other writers need, but able to skip ahead and never sleeping.
 */
final class SkippingEnvironment implements Environment {
    private volatile Duration skipped = Duration.ZERO;

    synchronized void advance(Duration duration) {
        skipped = skipped.plus(duration);
    }

    @Override
    public Instant now() {
        return Instant.now().plus(skipped);
    }

    @Override
    public long randomLong() {
        return ThreadLocalRandom.current().nextLong();
    }

    @Override
    public void sleep(Duration duration) {
        advance(duration);
    }
}
