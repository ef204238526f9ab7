package io.lakehouse.spark;

import static java.util.Objects.requireNonNull;

import io.lakehouse.execution.pipeline.Cancellation;
import io.lakehouse.planner.option.SparkOptions;
import io.lakehouse.planner.remote.RemoteChange;
import io.lakehouse.planner.remote.RemoteEngine;
import io.lakehouse.planner.remote.RemoteQuery;
import io.lakehouse.spark.connect.Address;
import io.lakehouse.spark.connect.ConnectSession;
import io.lakehouse.spark.sql.SparkSql;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Renders a statement, and runs it in a session of its own on the server that {@code spark.remote} names. */
public final class SparkEngine implements RemoteEngine {
    @Override
    public BatchReader run(RemoteQuery query) {
        SparkSql sql = new SparkSql(query);
        String select = sql.select();
        ConnectSession session = open(query, sql);
        return new SessionRows(session, session.query(select, query.plan().types()), query.cancellation());
    }

    /** Spark does not tell how many rows a statement changed, so they are counted first. */
    @Override
    public long apply(RemoteChange change) {
        SparkSql sql = new SparkSql(change.query());
        String statement = sql.change(change);
        String probe = sql.probe(change.target());
        String count = sql.count();
        try (ConnectSession session = open(change.query(), sql)) {
            long unused = single(session, probe);
            long rows = single(session, count);
            if (rows > 0 || (change instanceof RemoteChange.Insert insert && insert.overwrite())) {
                session.write(statement);
            }
            return rows;
        }
    }

    private static long single(ConnectSession session, String sql) {
        long value = 0;
        try (BatchReader rows = session.query(sql, List.of(DataType.BIGINT))) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                value = (Long) requireNonNull(batch.column(0).value(0));
            }
        }
        return value;
    }

    @Override
    public List<String> explain(RemoteQuery query) {
        return describe(query, new SparkSql(query).select());
    }

    @Override
    public List<String> explain(RemoteChange change) {
        return describe(change.query(), new SparkSql(change.query()).change(change));
    }

    private static List<String> describe(RemoteQuery query, String sql) {
        return Stream.concat(
                        Stream.of("On Spark at " + addressOf(query)),
                        sql.lines().map(line -> "  " + line))
                .toList();
    }

    private static ConnectSession open(RemoteQuery query, SparkSql sql) {
        return ConnectSession.open(addressOf(query), sql.settings(), query.cancellation());
    }

    private static Address addressOf(RemoteQuery query) {
        return Address.parse(query.settings()
                .get(SparkOptions.REMOTE)
                .orElseThrow(() -> new LakehouseException(
                        ErrorCode.INVALID_OPTION,
                        "engine=spark needs the option spark.remote, such as sc://host:15002")));
    }

    /** Rows that end their session. The time limit does not run while they wait for their reader. */
    private record SessionRows(ConnectSession session, BatchReader rows, Cancellation cancellation)
            implements BatchReader {
        @Override
        public @Nullable Batch next() {
            cancellation.resume();
            try {
                Batch batch = rows.next();
                if (batch == null) {
                    close();
                }
                return batch;
            } catch (RuntimeException e) {
                close();
                throw e;
            } finally {
                cancellation.pause();
            }
        }

        @Override
        public void close() {
            try (session) {
                rows.close();
            }
        }
    }
}
