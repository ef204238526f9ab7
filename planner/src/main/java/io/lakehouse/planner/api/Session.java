package io.lakehouse.planner.api;

import io.lakehouse.planner.option.Settings;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.BatchReader;
import java.util.List;
import java.util.function.LongConsumer;

/**
 * One connection to a warehouse, with its settings and its transaction.
 *
 * <p>Calls that run statements or end transactions take turns, so any thread may make them. The getters and the
 * {@link #directory()} never wait for a running statement. Any number of results may be open at once, and each keeps
 * reading its own snapshots while the session goes on; one that shows pending writes may fail once their transaction
 * has ended. Every failure is a {@code LakehouseException} and leaves the session usable.
 */
public interface Session extends AutoCloseable {
    /** Parses one statement, which may end with a semicolon. Touches no storage. */
    Command prepare(String sql);

    /** The statements of a script, without their semicolons. */
    List<String> split(String script);

    /**
     * Runs statements that return no rows and have no parameters, and stops at the first that fails. Changes that
     * follow one another and name the same table make one commit, unless one of them fails.
     *
     * @param counts is told the count of each statement that has taken effect, in order
     */
    void executeBatch(List<Command> commands, Controls controls, LongConsumer counts);

    /**
     * Starts an INSERT whose rows come later. The caller closes it.
     *
     * @param table a name as it is written in SQL, perhaps qualified or quoted
     * @param columns the names of the columns that are given values; none means all
     */
    Load load(String table, List<String> columns);

    /**
     * Inserts rows as {@code INSERT INTO table (columns) ..} would, and returns how many. The reader is read on the
     * calling thread and is not closed.
     *
     * @param table a name as it is written in SQL, perhaps qualified or quoted
     * @param columns the names and types of the batches' columns
     */
    long insert(String table, Schema columns, BatchReader rows, Controls controls);

    /** How far the statement that started last has come. Never waits. */
    Advance advance();

    boolean autoCommit();

    /** Turning auto-commit on commits the open transaction. */
    void setAutoCommit(boolean autoCommit);

    /** Whether a transaction is open, through BEGIN or because auto-commit is off. */
    boolean inTransaction();

    /** Publishes the pending writes, if any. On failure the transaction is rolled back. */
    void commit();

    /** Discards the pending writes, if any. */
    void rollback();

    /** Whether writes are refused, by the {@code read_only} option or by {@link #setReadOnly}. */
    boolean readOnly();

    /** A switch that can be turned off again. It never lifts the {@code read_only} option. */
    void setReadOnly(boolean readOnly);

    /** The present value of every option: the default schema, the zone and the isolation level among them. */
    Settings settings();

    /** Changes an option as {@code SET} does. */
    void set(String option, String value);

    /** That of the current catalog. */
    Directory directory();

    /** One for each catalog, sorted by name. */
    List<Directory> directories();

    /** Changes the current catalog as {@code USE CATALOG} does. */
    void useCatalog(String name);

    /** Rolls back what is pending. May be called more than once. */
    @Override
    void close();
}
