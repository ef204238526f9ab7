package io.lakehouse.planner.query;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.planner.analysis.AnalyzedQuery;
import io.lakehouse.planner.analysis.Analyzer;
import io.lakehouse.planner.analysis.NameResolver;
import io.lakehouse.planner.parser.Parser;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Loads and exercises the parser, the analyzer and the optimizer in the background, while the first query is typed. */
public final class WarmUp {
    private static final String FIRST_QUERY =
            "SELECT i + 1 AS n, count(*) FROM generate_series(1, 9) g(i) WHERE i > 2 AND i IN (3, 4) GROUP BY 1 ORDER BY 2";

    private static final String BROAD_QUERY = """
            WITH t AS (
              SELECT i, CAST(i AS VARCHAR) AS s, i * 1.5 AS d, DATE '2000-01-01' AS at
              FROM generate_series(1, 9) g(i))
            SELECT a.s, sum(CASE WHEN a.s LIKE 'x%' THEN b.d ELSE 0 END), avg(c.d)
            FROM t a JOIN t b ON a.i = b.i LEFT JOIN t c ON c.i = b.i
            WHERE a.at BETWEEN b.at AND c.at
              AND EXISTS (SELECT * FROM t e WHERE e.i = a.i)
              AND a.d < (SELECT max(m.d) FROM t m WHERE m.i = a.i)
            GROUP BY a.s ORDER BY 2 DESC LIMIT 3""";

    private static @Nullable Thread thread;
    private static int users;

    private static volatile boolean unwanted;

    private WarmUp() {}

    /** Starts the warm-up, the first time that it is called in a JVM. Each call is matched by one {@link #release}. */
    public static synchronized void start() {
        users++;
        if (thread == null) {
            thread = new Thread(WarmUp::runWhileIdle, "lakehouse-warm-up");
            thread.setDaemon(true);
            thread.setContextClassLoader(WarmUp.class.getClassLoader());
            thread.start();
        }
    }

    /** The last user waits for the warm-up to end, so that no thread outlives the sessions. */
    public static void release() {
        Thread started;
        synchronized (WarmUp.class) {
            started = --users == 0 ? thread : null;
        }
        if (started != null) {
            unwanted = true;
            Uninterruptibles.joinUninterruptibly(started);
        }
    }

    /**
     * Call before parsing. Some of Calcite's classes initialize one another in a circle, so two threads that enter it
     * at different points can deadlock. This lets one thread through first, and costs nothing afterwards.
     */
    public static void awaitInitialization() {
        unwanted = true;
        requireNonNull(Initialization.PLAN);
    }

    /** Once a real statement is under way, or the sessions have closed, further exercise would only be in the way. */
    private static void runWhileIdle() {
        requireNonNull(Initialization.PLAN);
        if (!unwanted) {
            run();
        }
    }

    static PlanNode run() {
        return plan(BROAD_QUERY);
    }

    private static PlanNode plan(String sql) {
        AnalyzedQuery query = new Analyzer(NameResolver.NONE, List.of()).analyze(Parser.parseQuery(sql));
        return new QueryPlanner().plan(query.root(), List.of(), Set.of());
    }

    /** The JVM initializes this once, and holds other threads back until it has. */
    private static final class Initialization {
        static final PlanNode PLAN = plan(FIRST_QUERY);
    }
}
