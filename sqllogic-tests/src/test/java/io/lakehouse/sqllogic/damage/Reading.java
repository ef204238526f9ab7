package io.lakehouse.sqllogic.damage;

import com.sun.management.ThreadMXBean;
import io.lakehouse.storage.cache.SharedCaches;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * What some queries gave, with cold caches and on one thread, so that all that they allocate is counted.
 *
 * @param rows sorted, up to the first failure
 */
record Reading(List<String> rows, Optional<SQLException> failure, long allocatedBytes) {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** Processor time, so that a busy machine is not taken for a hang. */
    private static final long MAX_NANOS = TimeUnit.SECONDS.toNanos(20);

    static Reading of(Path warehouse, List<String> queries) throws InterruptedException, ExecutionException {
        SharedCaches.clear();
        FutureTask<Reading> task = new FutureTask<>(() -> read(warehouse, queries));
        Thread reader = new Thread(task, "damaged-file-reader");
        reader.setDaemon(true);
        reader.start();
        while (true) {
            try {
                return task.get(1, TimeUnit.SECONDS);
            } catch (TimeoutException e) {
                if (THREADS.getThreadCpuTime(reader.getId()) > MAX_NANOS) {
                    SQLException hang = new SQLException("The reading does not end", "XX000");
                    hang.setStackTrace(reader.getStackTrace());
                    task.cancel(true);
                    return new Reading(List.of(), Optional.of(hang), 0);
                }
            }
        }
    }

    private static Reading read(Path warehouse, List<String> queries) {
        List<String> rows = new ArrayList<>();
        Optional<SQLException> failure = Optional.empty();
        // A damaged path may lead anywhere, so the connection is confined.
        String url = "jdbc:lakehouse:" + warehouse + "?threads=1&timezone=UTC&external_access=false&read_only=true";
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            for (String query : queries) {
                try (ResultSet result = statement.executeQuery(query)) {
                    collect(result, rows);
                }
            }
        } catch (SQLException e) {
            failure = Optional.of(e);
        }
        Collections.sort(rows);
        return new Reading(rows, failure, THREADS.getCurrentThreadAllocatedBytes());
    }

    private static void collect(ResultSet result, List<String> rows) throws SQLException {
        int columns = result.getMetaData().getColumnCount();
        while (result.next()) {
            StringBuilder row = new StringBuilder();
            for (int column = 1; column <= columns; column++) {
                row.append(result.getString(column)).append('\t');
            }
            rows.add(row.toString());
        }
    }
}
