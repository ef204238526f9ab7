package io.lakehouse.storage.commit;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.io.SyncFailedException;
import java.time.Duration;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/** Drives every commit, of data or metadata and in any format, to one of three ends: done, not done, unknown. */
public final class CommitLoop {
    private static final int MAX_ATTEMPTS = 100;
    private static final int MAX_RESOLUTIONS = 6;
    private static final long MAX_PAUSE_MILLIS = 1000;

    private final Environment environment;

    public CommitLoop(Environment environment) {
        this.environment = environment;
    }

    /**
     * Publishes attempts until one wins. After {@code COMMIT_UNKNOWN} the caller must delete nothing; after any other
     * failure nothing was committed.
     *
     * @param attempts reads the newest version, fails with {@code COMMIT_CONFLICT} if the change no longer fits it, and
     *     builds an attempt on it
     */
    public void commit(String table, Supplier<Attempt> attempts) {
        for (int round = 0; round < MAX_ATTEMPTS; round++) {
            if (round > 0) {
                pause(round);
            }
            Attempt attempt = attempts.get();
            if (publish(table, attempt)) {
                runIgnoringFailure(attempt::afterCommit);
                return;
            }
            runIgnoringFailure(attempt::discard);
        }
        throw new LakehouseException(
                ErrorCode.COMMIT_CONFLICT,
                "Could not commit to " + table + ": other writers won " + MAX_ATTEMPTS + " times in a row");
    }

    /** Waits a random time whose limit doubles with each round, so that rivals drift apart. */
    public void pause(int round) {
        long limit = Math.min(MAX_PAUSE_MILLIS, 2L << Math.min(round, Integer.SIZE));
        environment.sleep(Duration.ofMillis(1 + Math.floorMod(environment.randomLong(), limit)));
    }

    private boolean publish(String table, Attempt attempt) {
        try {
            return attempt.publish();
        } catch (LakehouseException e) {
            if (e.code() != ErrorCode.COMMIT_UNKNOWN) {
                runIgnoringFailure(attempt::discard);
                throw e;
            }
            return resolve(table, attempt, e);
        } catch (RuntimeException e) {
            // A failure that the format did not classify proves nothing.
            return resolve(table, attempt, e);
        }
    }

    private boolean resolve(String table, Attempt attempt, RuntimeException cause) {
        LakehouseException unknown = new LakehouseException(
                ErrorCode.COMMIT_UNKNOWN,
                "The commit to " + table + " may or may not have happened; check its history before writing the same"
                        + " rows again: " + cause.getMessage(),
                cause);
        RuntimeException latest = cause;
        for (int round = 0; round < MAX_RESOLUTIONS && !isFailedSync(latest); round++) {
            try {
                if (round > 0 && !Thread.currentThread().isInterrupted()) {
                    pause(2 * round);
                }
                Attempt.Outcome outcome = resolveDespiteInterrupt(attempt);
                if (outcome != Attempt.Outcome.UNKNOWN) {
                    return outcome == Attempt.Outcome.COMMITTED;
                }
            } catch (RuntimeException e) {
                unknown.addSuppressed(e);
                latest = e;
            }
        }
        throw unknown;
    }

    /** An interrupt fails every read, and whoever sent it still needs to be told whether the commit happened. */
    private static Attempt.Outcome resolveDespiteInterrupt(Attempt attempt) {
        boolean interrupted = Thread.interrupted();
        try {
            return attempt.resolve();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** The commit can then be seen and may still be lost with the power, so looking for it would prove nothing. */
    private static boolean isFailedSync(RuntimeException failure) {
        return failure.getCause() instanceof SyncFailedException;
    }

    /** For clean-up whose failure must not hide whether the change happened. */
    public static void runIgnoringFailure(Runnable step) {
        try {
            step.run();
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(CommitLoop.class).debug("Clean-up around a commit failed", e);
        }
    }
}
