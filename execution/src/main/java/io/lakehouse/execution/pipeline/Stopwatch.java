package io.lakehouse.execution.pipeline;

import java.time.Duration;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * Adds up the time that threads spend in one operator. A thread's time goes to the stopwatch that it entered last, so
 * an operator is not charged for its inputs. Thread-safe.
 */
public final class Stopwatch {
    private static final ThreadLocal<@Nullable Lap> CURRENT = new ThreadLocal<>();

    private final LongAdder nanos = new LongAdder();

    private record Lap(Stopwatch stopwatch, long startNanos) {}

    public Duration elapsed() {
        return Duration.ofNanos(nanos.sum());
    }

    /** The stopwatch that this thread's time goes to, if any. */
    static @Nullable Stopwatch current() {
        Lap lap = CURRENT.get();
        return lap == null ? null : lap.stopwatch();
    }

    /** Sends this thread's time to another stopwatch, or to none, and returns the one to switch back to. */
    public static @Nullable Stopwatch switchTo(@Nullable Stopwatch next) {
        Lap lap = CURRENT.get();
        if (lap == null && next == null) {
            return null;
        }
        long now = System.nanoTime();
        if (next == null) {
            CURRENT.remove();
        } else {
            CURRENT.set(new Lap(next, now));
        }
        if (lap == null) {
            return null;
        }
        lap.stopwatch().nanos.add(now - lap.startNanos());
        return lap.stopwatch();
    }
}
