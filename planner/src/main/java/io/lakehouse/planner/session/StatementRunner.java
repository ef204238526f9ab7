package io.lakehouse.planner.session;

import io.lakehouse.execution.pipeline.Cancellation;
import io.lakehouse.execution.pipeline.ProgressMeter;
import io.lakehouse.planner.api.Controls;
import io.lakehouse.planner.catalog.Attachment;
import io.lakehouse.planner.catalog.CatalogScope;
import io.lakehouse.planner.option.MultiTableCommit;
import io.lakehouse.planner.option.Options;
import io.lakehouse.planner.statement.Operation;
import io.lakehouse.planner.statement.StatementContext;
import io.lakehouse.storage.commit.CommitLoop;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.work.Leftovers;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Lets a session's statements take turns, and gives each its transaction: the open one, or one of its own. */
final class StatementRunner {
    /** How often a statement that commits by itself is tried before a conflict is reported. */
    private static final int MAX_RUNS = 50;

    private static final long LOCK_POLL_MILLIS = 20;

    private static final Logger LOG = LoggerFactory.getLogger(StatementRunner.class);

    private final StatementContext.Services services;
    private final SessionState state;
    private final ReentrantLock lock = new ReentrantLock();
    private final Leftovers leftovers = new Leftovers();
    private volatile @Nullable Cancellation running;
    private volatile ProgressMeter progress = new ProgressMeter();
    private volatile boolean closed;

    StatementRunner(StatementContext.Services services, SessionState state) {
        this.services = services;
        this.state = state;
    }

    /** Runs a statement, and again from the newest snapshots if it commits by itself and meets a conflict. */
    <T> T run(Intent intent, Controls controls, Function<StatementContext, T> statement) {
        return run(intent, controls, statement, MAX_RUNS);
    }

    /** Runs a statement that uses up its input. */
    <T> T runOnce(Intent intent, Controls controls, Function<StatementContext, T> statement) {
        return run(intent, controls, statement, 1);
    }

    /** That of the statement which had the last turn. */
    ProgressMeter progress() {
        return progress;
    }

    /** Changes the session's state between statements. */
    void exclusively(Runnable action) {
        takeTurn(new Cancellation(), () -> {
            action.run();
            return true;
        });
    }

    /** As {@link #exclusively}, but does nothing once the session is closed. */
    void ifOpen(Runnable action) {
        lock.lock();
        try {
            if (!closed) {
                action.run();
            }
        } finally {
            lock.unlock();
        }
    }

    /** Stops the running statement, rolls back and lets go of the services. */
    void close() {
        Cancellation statement = running;
        if (statement != null) {
            statement.cancel();
        }
        lock.lock();
        try {
            if (!closed) {
                closed = true;
                release();
            }
        } finally {
            lock.unlock();
        }
    }

    private void release() {
        try {
            leftovers.await();
            state.close();
        } finally {
            services.close();
        }
    }

    private <T> T run(Intent intent, Controls controls, Function<StatementContext, T> statement, int maxRuns) {
        Cancellation cancellation = new Cancellation(controls.timeout());
        controls.whenCancelled(cancellation::cancel);
        ProgressMeter meter = new ProgressMeter();
        StatementContext.Limits limits = new StatementContext.Limits(
                cancellation,
                controls.maxRows() == 0 ? Long.MAX_VALUE : controls.maxRows(),
                meter,
                controls.ignoredRows());
        return takeTurn(cancellation, () -> {
            progress = meter;
            Operation.Effect effect = intent.effect();
            Attachment target = intent.target().apply(state.attachments());
            admit(effect, target);
            for (int runs = 1; ; runs++) {
                try {
                    return attempt(effect, target, limits, statement);
                } catch (LakehouseException e) {
                    if (e.code() != ErrorCode.COMMIT_CONFLICT || !commitsByItself(effect) || runs == maxRuns) {
                        throw e;
                    }
                    limits.ignored().clear();
                    LOG.debug("Running a statement again after a conflict: {}", e.getMessage());
                    new CommitLoop(services.environment()).pause(runs);
                }
            }
        });
    }

    private void admit(Operation.Effect effect, Attachment target) {
        if (effect == Operation.Effect.EXPORTS) {
            state.requireNotReadOnly();
        } else if (effect != Operation.Effect.NONE) {
            state.requireWritable(target);
        }
        if (effect == Operation.Effect.DEFINES) {
            state.transaction().requireNothingPending("This statement takes effect at once, so it cannot run");
        }
        if (effect == Operation.Effect.CHANGES_ROWS
                && state.settings().get(Options.MULTI_TABLE_COMMIT) == MultiTableCommit.ATOMIC) {
            state.transaction().requireNoChangesOutside(target);
        }
    }

    private boolean commitsByItself(Operation.Effect effect) {
        return effect == Operation.Effect.DEFINES
                || (effect == Operation.Effect.CHANGES_ROWS && !state.inTransaction());
    }

    private <T> T attempt(
            Operation.Effect effect,
            Attachment target,
            StatementContext.Limits limits,
            Function<StatementContext, T> statement) {
        StatementContext context = new StatementContext(
                services,
                state.settings(),
                new CatalogScope(state.attachments(), target, state.transaction(), !state.inTransaction()),
                limits,
                services.environment().now(),
                List.of(),
                StatementContext.Purpose.RUN);
        try {
            context.checkCancelled();
            T result = statement.apply(context);
            if (effect == Operation.Effect.CHANGES_ROWS && !state.inTransaction()) {
                // What another engine has committed can no longer be cancelled.
                if (state.transaction().hasChanges()) {
                    context.checkCancelled();
                }
                state.commit();
            }
            return result;
        } finally {
            if (!state.inTransaction()) {
                state.rollback();
            }
        }
    }

    private <T> T takeTurn(Cancellation cancellation, Supplier<T> action) {
        acquire(cancellation);
        try {
            if (closed) {
                throw new LakehouseException(ErrorCode.CANCELLED, "The session is closed");
            }
            running = cancellation;
            return leftovers.runStatement(cancellation::check, action);
        } catch (StackOverflowError e) {
            throw new LakehouseException(ErrorCode.LIMIT_EXCEEDED, "The statement is nested too deeply", e);
        } catch (LakehouseException e) {
            throw e;
        } catch (RuntimeException | AssertionError e) {
            throw new LakehouseException(ErrorCode.INTERNAL, "A fault in Lakehouse: " + e, e);
        } finally {
            running = null;
            lock.unlock();
        }
    }

    /** Waits in short steps, so that a statement can be cancelled or time out before its turn comes. */
    private void acquire(Cancellation cancellation) {
        try {
            while (!lock.tryLock() && !lock.tryLock(LOCK_POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                cancellation.check();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new LakehouseException(ErrorCode.CANCELLED, "The statement's thread was interrupted", e);
        }
    }
}
