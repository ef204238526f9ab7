package io.lakehouse.interop.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** One connection of the soak. Money moves between accounts, so every reader must find the same total. */
final class SoakWorker implements AutoCloseable {
    private static final List<Ledger> FORMATS = List.of(Ledger.values());
    private static final long ACCOUNTS = 2000;
    private static final long BALANCE = 100;
    private static final int BRANCHES = 8;
    private static final int EVENTS_PER_BATCH = 20;
    private static final long EVENT_IDS_PER_WORKER = 1L << 32;

    private final Path warehouse;
    private final int number;
    private final Random random;
    private final Map<Ledger, Long> liveEvents = new EnumMap<>(Ledger.class);
    private Connection connection;
    private long lastEvent;

    SoakWorker(Path warehouse, int number) throws SQLException {
        this.warehouse = warehouse;
        this.number = number;
        this.random = new Random(number);
        this.connection = connect(warehouse);
        this.lastEvent = number * EVENT_IDS_PER_WORKER;
    }

    private static Connection connect(Path warehouse) throws SQLException {
        Connection connection = Sql.connect(warehouse);
        Sql.execute(connection, "SET vacuum_retention_check = false");
        return connection;
    }

    /** The tables keep one minute of history, so that they stop growing and whatever still grows is a leak. */
    static void createTables(Connection connection) throws SQLException {
        for (Ledger format : Ledger.values()) {
            Sql.execute(
                    connection,
                    "CREATE TABLE accounts_" + format + " " + format.clauses()
                            + " PARTITIONED BY (branch) AS SELECT id,"
                            + " CAST(" + BALANCE + " AS BIGINT) AS balance, id % " + BRANCHES + " AS branch"
                            + " FROM generate_series(1, " + ACCOUNTS + ") g(id)");
            Sql.execute(
                    connection,
                    "CREATE TABLE events_" + format + " (id BIGINT NOT NULL, account BIGINT, note VARCHAR, worker INT) "
                            + format.clauses() + " PARTITIONED BY (worker)");
        }
        for (String table : List.of("accounts_", "events_")) {
            Sql.execute(
                    connection,
                    "ALTER TABLE " + table + Ledger.DELTA
                            + " SET TBLPROPERTIES ('delta.deletedFileRetentionDuration' = 'interval 1 minute', 'delta.logRetentionDuration' = 'interval 1 minute')");
        }
    }

    /** Does one piece of work, and checks its answer. */
    void step() throws SQLException {
        Ledger format = FORMATS.get(random.nextInt(FORMATS.size()));
        String accounts = "accounts_" + format;
        String events = "events_" + format;
        switch (random.nextInt(20)) {
            case 0, 1, 2 -> transfer(accounts);
            case 3, 4, 5 -> addEvents(format);
            case 6 -> {
                Sql.execute(connection, "DELETE FROM " + events + " WHERE worker = " + number);
                liveEvents.put(format, 0L);
            }
            case 7, 8, 9 -> checkTotal(accounts);
            case 10, 11 -> checkEvents(format);
            case 12 -> abandonResult(accounts);
            case 13 -> spill(accounts);
            case 14 ->
                Sql.execute(
                        connection,
                        random.nextBoolean()
                                ? "OPTIMIZE " + accounts
                                : "OPTIMIZE " + events + " WHERE worker = " + number);
            case 15 ->
                Sql.execute(connection, "VACUUM " + (random.nextBoolean() ? accounts : events) + " RETAIN 1 MINUTE");
            case 16 -> copyAndDrop(format);
            case 17 -> {
                try (ResultSet columns = connection.getMetaData().getColumns(null, "main", accounts, "%")) {
                    assertThat(columns.next()).isTrue();
                }
            }
            case 18 -> {
                connection.close();
                connection = connect(warehouse);
            }
            default ->
                assertThat(Sql.numbers(connection, "SELECT count(*) FROM " + accounts + " WHERE id = " + account()))
                        .containsExactly(1L);
        }
    }

    private void transfer(String accounts) throws SQLException {
        connection.setAutoCommit(false);
        try {
            for (int amount : new int[] {-7, 7}) {
                long id = account();
                Sql.execute(
                        connection,
                        "UPDATE " + accounts + " SET balance = balance + " + amount + " WHERE id = " + id
                                + " AND branch = " + id % BRANCHES);
            }
            if (random.nextInt(5) > 0) {
                connection.commit();
            }
        } finally {
            connection.rollback();
            connection.setAutoCommit(true);
        }
    }

    private void addEvents(Ledger format) throws SQLException {
        try (PreparedStatement insert =
                connection.prepareStatement("INSERT INTO events_" + format + " VALUES (?, ?, ?, " + number + ")")) {
            for (int row = 0; row < EVENTS_PER_BATCH; row++) {
                insert.setLong(1, ++lastEvent);
                insert.setLong(2, account());
                insert.setString(3, "note " + random.nextLong());
                insert.addBatch();
            }
            insert.executeBatch();
        }
        liveEvents.merge(format, (long) EVENTS_PER_BATCH, Long::sum);
    }

    private void checkTotal(String accounts) throws SQLException {
        assertThat(Sql.numbers(connection, "SELECT count(*), sum(balance) FROM " + accounts))
                .as(accounts)
                .containsExactly(ACCOUNTS, ACCOUNTS * BALANCE);
    }

    private void checkEvents(Ledger format) throws SQLException {
        String sql = "SELECT count(*) FROM events_" + format + " e JOIN accounts_" + format
                + " a ON a.id = e.account WHERE e.worker = " + number;
        assertThat(Sql.numbers(connection, sql)).as(sql).containsExactly(liveEvents.getOrDefault(format, 0L));
    }

    private void abandonResult(String accounts) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            assertThat(statement
                            .executeQuery("SELECT a.id, b.id FROM " + accounts + " a, " + accounts + " b")
                            .next())
                    .isTrue();
        }
    }

    private void spill(String accounts) throws SQLException {
        Sql.execute(connection, "SET force_spilling = true");
        assertThat(Sql.numbers(
                        connection,
                        "SELECT sum(total) FROM (SELECT id % 50, sum(balance) AS total FROM " + accounts
                                + " GROUP BY 1)"))
                .containsExactly(ACCOUNTS * BALANCE);
        Sql.execute(connection, "RESET force_spilling");
    }

    private void copyAndDrop(Ledger format) throws SQLException {
        String copy = "copy_" + number;
        Sql.execute(
                connection, "CREATE TABLE " + copy + " " + format.clauses() + " AS SELECT * FROM accounts_" + format);
        checkTotal(copy);
        Sql.execute(connection, "DROP TABLE " + copy + " PURGE");
    }

    /** Once all the workers have stopped. */
    void checkEverything() throws SQLException {
        for (Ledger format : Ledger.values()) {
            checkTotal("accounts_" + format);
            checkEvents(format);
        }
    }

    private long account() {
        return 1 + random.nextLong(ACCOUNTS);
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
