package io.lakehouse.interop.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Interrupts a statement's thread, or closes its connection, at random moments. */
@Timeout(600)
class InterruptionInteropTest {
    private static final int ROUNDS = Integer.getInteger("lakehouse.interruptions", 30);
    private static final String ENDLESS_SORT = "SELECT a.id FROM big a, big b, big c ORDER BY a.id + b.id * c.id DESC";

    @TempDir
    Path directory;

    private final Random random = new Random(1);

    /** A statement on a thread of its own. */
    private static final class Running {
        private final FutureTask<Optional<SQLException>> task;
        private final Thread thread;

        Running(Connection connection, String sql) {
            task = new FutureTask<>(() -> {
                try (Statement statement = connection.createStatement()) {
                    if (statement.execute(sql)) {
                        statement.getResultSet().next();
                    }
                    return Optional.empty();
                } catch (SQLException e) {
                    return Optional.of(e);
                }
            });
            thread = new Thread(task);
            thread.start();
        }

        Optional<SQLException> failure() throws InterruptedException, ExecutionException {
            return task.get();
        }
    }

    @AfterEach
    void nothingIsLeftOpen() throws IOException {
        Path descriptors = Path.of("/proc/self/fd");
        if (Files.isDirectory(descriptors)) {
            try (Stream<Path> open = Files.list(descriptors)) {
                assertThat(open.map(InterruptionInteropTest::targetOf)).noneMatch(path -> path.startsWith(directory));
            }
        }
    }

    private static Path targetOf(Path descriptor) {
        try {
            return Files.readSymbolicLink(descriptor);
        } catch (IOException closedMeanwhile) {
            return descriptor;
        }
    }

    @ParameterizedTest
    @EnumSource
    void anInterruptedWriteIsDoneOrCancelledAndSaysWhich(Ledger ledger)
            throws SQLException, InterruptedException, ExecutionException {
        try (Connection connection = Sql.connect(directory)) {
            long nanos = prepare(ledger, connection);
            for (int round = 0; round < ROUNDS; round++) {
                long entries = ledger.entries(connection);
                Running write = new Running(connection, ledger.entry(entries + 1));
                LockSupport.parkNanos(random.nextLong(nanos));
                write.thread.interrupt();
                Optional<SQLException> failure = write.failure();
                failure.ifPresent(e -> requireCancelled(e));
                assertThat(ledger.entries(connection)).isEqualTo(failure.isPresent() ? entries : entries + 1);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aWriteWhoseConnectionClosesIsDoneOrCancelledAndSaysWhich(Ledger ledger)
            throws SQLException, InterruptedException, ExecutionException {
        try (Connection observer = Sql.connect(directory)) {
            long nanos = prepare(ledger, observer);
            for (int round = 0; round < ROUNDS; round++) {
                long entries = ledger.entries(observer);
                Running write;
                try (Connection connection = Sql.connect(directory)) {
                    write = new Running(connection, ledger.entry(entries + 1));
                    LockSupport.parkNanos(random.nextLong(nanos));
                }
                Optional<SQLException> failure = write.failure();
                failure.ifPresent(InterruptionInteropTest::requireClosed);
                assertThat(ledger.entries(observer)).isEqualTo(failure.isPresent() ? entries : entries + 1);
            }
        }
    }

    /** Gives the time that an entry takes, over which the moments are then spread. */
    private static long prepare(Ledger ledger, Connection connection) throws SQLException {
        ledger.create(connection);
        Sql.execute(connection, ledger.entry(1));
        long start = System.nanoTime();
        Sql.execute(connection, ledger.entry(2));
        return System.nanoTime() - start;
    }

    @Test
    void aSpillingQueryStopsAndLeavesNoFile()
            throws SQLException, InterruptedException, ExecutionException, IOException {
        for (int round = 0; round < 6; round++) {
            boolean interrupts = round % 2 == 0;
            Running query;
            try (Connection connection = connectToBigTable()) {
                query = new Running(connection, ENDLESS_SORT);
                Thread.sleep(50 + random.nextInt(150));
                if (interrupts) {
                    query.thread.interrupt();
                    requireCancelled(query.failure().orElseThrow());
                    assertThat(Sql.numbers(connection, "SELECT sum(id) FROM big"))
                            .containsExactly(20_000_100_000L);
                }
            }
            requireClosed(query.failure().orElseThrow());
            try (Stream<Path> spilled = Files.walk(directory.resolve(".spill"))) {
                assertThat(spilled).noneMatch(Files::isRegularFile);
            }
        }
    }

    @Test
    void aHalfReadResultFailsOnceItsConnectionIsClosed() throws SQLException, IOException {
        ResultSet rows;
        try (Connection connection = connectToBigTable()) {
            rows = connection.createStatement().executeQuery("SELECT a.id FROM big a, big b");
            assertThat(rows.next()).isTrue();
        }
        assertThatThrownBy(rows::next)
                .isInstanceOfSatisfying(SQLException.class, InterruptionInteropTest::requireClosed);
    }

    private Connection connectToBigTable() throws SQLException, IOException {
        Connection connection = Sql.connect(directory);
        Sql.execute(connection, "CREATE TABLE IF NOT EXISTS big AS SELECT id FROM generate_series(1, 200000) g(id)");
        Sql.execute(connection, "SET temp_directory = '" + Files.createDirectories(directory.resolve(".spill")) + "'");
        Sql.execute(connection, "SET memory_limit = '16MB'");
        return connection;
    }

    /** The close may come before the statement starts, or while it runs. */
    private static void requireClosed(SQLException failure) {
        if (!failure.getMessage().contains("is closed")) {
            requireCancelled(failure);
        }
    }

    private static void requireCancelled(SQLException failure) {
        if (!Sql.CANCELLED.equals(failure.getSQLState())) {
            throw new AssertionError("SQLState " + failure.getSQLState() + ": " + failure.getMessage(), failure);
        }
    }
}
