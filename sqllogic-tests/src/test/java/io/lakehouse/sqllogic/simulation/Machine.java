package io.lakehouse.sqllogic.simulation;

import io.lakehouse.planner.query.QueryPlanner;
import io.lakehouse.storage.cache.SharedCaches;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** What simulated processes share: a disk, a clock, chance and file locks. One thread uses it at a time. */
final class Machine {
    static final String WAREHOUSE = "/simulated/warehouse";
    private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

    private final Disk disk;
    private final Defect defect;
    private final RandomGenerator random;
    private final Map<String, Object> lockHolders = new HashMap<>();
    private Instant now;

    /** An empty machine. */
    Machine() {
        this(new Disk(), START, Long.MIN_VALUE, Defect.NONE);
    }

    private Machine(Disk disk, Instant now, long seed, Defect defect) {
        this.disk = disk;
        this.now = now;
        this.random = new SplittableRandom(seed);
        this.defect = defect;
    }

    /** A machine with a copy of this one's disk, on which nothing runs. The seed decides all its random numbers. */
    Machine copy(long seed, Defect planted) {
        return new Machine(new Disk(disk), now, seed, planted);
    }

    Disk disk() {
        return disk;
    }

    RandomGenerator random() {
        return random;
    }

    boolean has(Defect planted) {
        return defect == planted;
    }

    Instant now() {
        return now;
    }

    void pass(Duration time) {
        now = now.plus(time);
    }

    boolean tryLock(String location, Object holder) {
        return lockHolders.putIfAbsent(location, holder) == null || has(Defect.LOCKS_ARE_SHARED);
    }

    void unlock(String location, Object holder) {
        lockHolders.remove(location, holder);
    }

    void unlockAll(Object holder) {
        lockHolders.values().removeIf(holder::equals);
    }

    /** Loses what was not synced, and all that was in memory. */
    void losePower() {
        disk.losePower(random);
        lockHolders.clear();
        forgetCaches();
    }

    /** The caches belong to the JVM, and decide which storage calls a statement makes. */
    static void forgetCaches() {
        SharedCaches.clear();
        QueryPlanner.shared().forgetJoinPlans();
    }
}
