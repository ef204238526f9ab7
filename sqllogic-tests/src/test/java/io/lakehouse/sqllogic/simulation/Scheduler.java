package io.lakehouse.sqllogic.simulation;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.random.RandomGenerator;

/**
 * Interleaves tasks in an order that depends on nothing but a random generator. Each task has a thread for the sake of
 * its stack, but only the one that holds the turn runs.
 */
final class Scheduler {
    private static final long PATIENCE_MINUTES = 10;
    private static final Executor THREADS = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "simulated-process");
        thread.setDaemon(true);
        return thread;
    });

    private final RandomGenerator random;
    private final List<Semaphore> waiting = new ArrayList<>();
    private final CompletableFuture<Void> end = new CompletableFuture<>();
    private final List<Throwable> failures = new ArrayList<>();

    Scheduler(RandomGenerator random) {
        this.random = random;
    }

    /** Returns when all have ended, and fails if any has. Call it once. */
    void run(List<Runnable> tasks) {
        for (Runnable task : tasks) {
            Semaphore turn = new Semaphore(0);
            waiting.add(turn);
            THREADS.execute(() -> runInTurn(task, turn));
        }
        takeNext().release();
        try {
            end.get(PATIENCE_MINUTES, TimeUnit.MINUTES);
        } catch (InterruptedException | ExecutionException | TimeoutException e) {
            throw new AssertionError("The schedule did not end", e);
        }
        if (!failures.isEmpty()) {
            throw new AssertionError(failures.get(0).getMessage(), failures.get(0));
        }
    }

    private void runInTurn(Runnable task, Semaphore turn) {
        turn.acquireUninterruptibly();
        try {
            task.run();
        } catch (RuntimeException | Error e) {
            failures.add(e);
        }
        if (waiting.isEmpty()) {
            end.complete(null);
        } else {
            takeNext().release();
        }
    }

    /** Hands the turn to another task, if there is one, and waits to get it back. */
    void yieldTurn() {
        if (!waiting.isEmpty()) {
            Semaphore next = takeNext();
            Semaphore own = new Semaphore(0);
            waiting.add(own);
            next.release();
            own.acquireUninterruptibly();
        }
    }

    /** A task that fills a shared cache holds a real lock, on which the next task could block for ever. */
    static boolean isFillingACache() {
        return StackWalker.getInstance()
                .walk(frames ->
                        frames.anyMatch(frame -> frame.getClassName().equals(ConcurrentHashMap.class.getName())));
    }

    private Semaphore takeNext() {
        return waiting.remove(random.nextInt(waiting.size()));
    }
}
