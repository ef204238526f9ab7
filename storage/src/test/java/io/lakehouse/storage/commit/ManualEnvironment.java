package io.lakehouse.storage.commit;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;

/** A clock that moves only when told to or slept on, and seeded chance. */
public final class ManualEnvironment implements Environment {
    private final Random random = new Random(1);
    private final List<Duration> sleeps = new CopyOnWriteArrayList<>();
    private Instant now;

    public ManualEnvironment(Instant start) {
        now = start;
    }

    public synchronized void advance(Duration duration) {
        now = now.plus(duration);
    }

    public List<Duration> sleeps() {
        return sleeps;
    }

    @Override
    public synchronized Instant now() {
        return now;
    }

    @Override
    public long randomLong() {
        return random.nextLong();
    }

    @Override
    public void sleep(Duration duration) {
        sleeps.add(duration);
        advance(duration);
    }
}
