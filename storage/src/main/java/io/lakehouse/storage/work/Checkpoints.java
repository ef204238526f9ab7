package io.lakehouse.storage.work;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets planning and the encoding of files be cancelled, which run through many interfaces that carry no
 * {@link WorkContext}. Long loops call {@link #pass}, which does nothing unless their thread is inside {@link #during}.
 * A commit never is, so it cannot be stopped half-way.
 */
public final class Checkpoints {
    private static final ThreadLocal<@Nullable Runnable> CANCELLATION = new ThreadLocal<>();

    private Checkpoints() {}

    /**
     * Runs work that makes nothing visible and deletes nothing.
     *
     * @param cancellation throws if the work should stop
     */
    public static <T extends @Nullable Object> T during(Runnable cancellation, Supplier<T> work) {
        Runnable outer = CANCELLATION.get();
        CANCELLATION.set(cancellation);
        try {
            return work.get();
        } finally {
            CANCELLATION.set(outer);
        }
    }

    /** As {@link #during}, for work with no result. */
    public static void runDuring(Runnable cancellation, Runnable work) {
        during(cancellation, () -> {
            work.run();
            return true;
        });
    }

    /** The same work, for another thread to do on behalf of this one. */
    public static <T extends @Nullable Object> Supplier<T> carriedTo(Supplier<T> work) {
        Runnable cancellation = CANCELLATION.get();
        return cancellation == null ? work : () -> during(cancellation, work);
    }

    public static void pass() {
        Runnable cancellation = CANCELLATION.get();
        if (cancellation != null) {
            cancellation.run();
        }
    }
}
