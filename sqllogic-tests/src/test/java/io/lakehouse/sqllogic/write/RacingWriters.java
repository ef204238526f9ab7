package io.lakehouse.sqllogic.write;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** One process of a {@link ProcessRace}. Its writers add rows of their own, and raise a counter that all share. */
final class RacingWriters {
    static final int WRITERS = 2;
    static final int COUNTER_ID = -1;

    /** Of this many commits, one raises the counter and the others insert. */
    static final int COUNTER_INTERVAL = 5;

    private RacingWriters() {}

    /** Takes the URL, the number of the process and how many commits each writer makes. */
    public static void main(String[] arguments) throws InterruptedException, ExecutionException {
        List<Callable<Void>> writers = new ArrayList<>();
        for (int i = 0; i < WRITERS; i++) {
            int writer = Integer.parseInt(arguments[1]) * WRITERS + i;
            writers.add(() -> {
                write(arguments[0], writer, Integer.parseInt(arguments[2]));
                return null;
            });
        }
        runTogether(writers);
    }

    /** Runs each task on a thread of its own, and fails if any does. */
    static void runTogether(List<Callable<Void>> tasks) throws InterruptedException, ExecutionException {
        ExecutorService threads = Executors.newFixedThreadPool(tasks.size());
        try {
            for (Future<Void> outcome : threads.invokeAll(tasks)) {
                outcome.get();
            }
        } finally {
            threads.shutdownNow();
        }
    }

    private static void write(String url, int writer, int commits) throws SQLException {
        try (Client client = new Client(url)) {
            for (int commit = 0; commit < commits; commit++) {
                String sql = commit % COUNTER_INTERVAL == 0
                        ? "UPDATE t SET n = n + 1 WHERE id = " + COUNTER_ID
                        : "INSERT INTO t VALUES (" + (writer * commits + commit) + ", " + writer + ")";
                if (client.execute(sql) != 1) {
                    throw new IllegalStateException(sql + " did not change one row");
                }
            }
        }
    }
}
