package io.lakehouse.storage.work;

import io.lakehouse.storage.error.LakehouseException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The files that a session's cancelled statement has written. Removing them takes longer the more there are, so a
 * thread does it after the statement has ended. The session waits for that thread before it does anything else, and so
 * never sees them. Used by one thread at a time.
 */
public final class Leftovers {
    private static final ThreadLocal<@Nullable Statement> CURRENT = new ThreadLocal<>();
    private static final int POLL_MILLIS = 10;

    private @Nullable Thread remover;

    private record Statement(Runnable cancellation, List<Runnable> removals) {
        boolean isCancelled() {
            try {
                cancellation.run();
                return false;
            } catch (LakehouseException stopped) {
                return true;
            }
        }
    }

    /** Runs the removal now, unless this thread's statement has been cancelled. Removals keep their order. */
    public static void remove(Runnable removal) {
        Statement statement = CURRENT.get();
        if (statement != null && (!statement.removals().isEmpty() || statement.isCancelled())) {
            statement.removals().add(removal);
        } else {
            removal.run();
        }
    }

    /**
     * Runs a statement, once what the one before left is gone.
     *
     * @param cancellation throws if the statement should stop
     */
    public <T> T runStatement(Runnable cancellation, Supplier<T> work) {
        await(cancellation);
        Statement outer = CURRENT.get();
        List<Runnable> removals = new ArrayList<>();
        CURRENT.set(new Statement(cancellation, removals));
        try {
            return work.get();
        } finally {
            CURRENT.set(outer);
            if (!removals.isEmpty()) {
                startRemover(removals);
            }
        }
    }

    /** Waits until nothing is left. An interrupt is kept for later. */
    public void await() {
        await(() -> {});
    }

    private void await(Runnable cancellation) {
        boolean interrupted = false;
        try {
            while (remover != null && remover.isAlive()) {
                try {
                    remover.join(POLL_MILLIS);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
                cancellation.run();
            }
            remover = null;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void startRemover(List<Runnable> removals) {
        await();
        remover = new Thread(() -> removals.forEach(Leftovers::runQuietly), "lakehouse-leftovers");
        remover.setDaemon(true);
        remover.start();
    }

    private static void runQuietly(Runnable removal) {
        try {
            removal.run();
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(Leftovers.class).warn("A cancelled statement has left files for VACUUM", e);
        }
    }
}
