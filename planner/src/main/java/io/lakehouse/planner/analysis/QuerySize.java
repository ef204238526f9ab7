package io.lakehouse.planner.analysis;

import io.lakehouse.planner.syntax.Nesting;
import io.lakehouse.planner.syntax.Places;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.table.TableLimits;
import io.lakehouse.storage.type.DataType;
import java.util.HashSet;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;

/** Bounds the relations of one query. A view counts each time that it is expanded. */
final class QuerySize {
    private static final int MAX_COLUMNS = TableLimits.MAX_COLUMNS;

    /** A query, a FROM item and a join are each a level. */
    private static final int MAX_DEPTH = 1_000;

    private static final int MAX_RELATIONS = 200_000;

    /** Relations side by side may still make a deep plan, as WITH queries that read one another do. */
    private static final int SHALLOW_RELATIONS = 64;

    private static final int SHALLOW_TYPE_DEPTH = 16;

    /** Each of these is a step of the plan, or a copy of each row, that carries the columns of all the others. */
    private static final int MAX_WINDOWS = 1_000;

    private static final int MAX_DISTINCT_AGGREGATES = 1_000;
    private static final int MAX_GROUPING_CELLS = 500_000;
    private static final int SHALLOW_WINDOWS = 16;

    /** A lambda's body is copied and described again by each lambda around it. */
    private static final int MAX_LAMBDA_DEPTH = 100;

    private final Nesting nesting;
    private final Set<Object> windows = new HashSet<>();
    private int lambdaDepth;
    private int depth;
    private int relations;

    QuerySize(Nesting nesting) {
        this.nesting = nesting;
    }

    void enter(SqlNode relation) {
        nesting.enter(relation.getParserPosition());
        if (++depth > MAX_DEPTH) {
            throw exceeded(relation, "Queries and joins are nested more than " + MAX_DEPTH + " levels deep");
        }
        if (++relations > MAX_RELATIONS) {
            throw exceeded(relation, "The statement has more than " + MAX_RELATIONS + " queries, tables and joins");
        }
        if (relations > SHALLOW_RELATIONS) {
            nesting.noteDeep();
        }
    }

    void leave() {
        depth--;
        nesting.leave();
    }

    void noteColumn(DataType type) {
        if (type.depth() > SHALLOW_TYPE_DEPTH) {
            nesting.noteDeep();
        }
    }

    /** Notes a window function, by what decides which others are computed with it. */
    void noteWindow(Object partitionAndOrder, SqlNode place) {
        windows.add(partitionAndOrder);
        checkWindows(windows.size(), place);
        if (windows.size() > SHALLOW_WINDOWS) {
            nesting.noteDeep();
        }
    }

    static void checkWindows(int count, SqlNode place) {
        if (count > MAX_WINDOWS) {
            throw exceeded(place, "A query can have at most " + MAX_WINDOWS + " different windows");
        }
    }

    static void checkDistinctAggregates(int count, SqlNode place) {
        if (count > MAX_DISTINCT_AGGREGATES) {
            throw exceeded(place, "A SELECT can have at most " + MAX_DISTINCT_AGGREGATES + " DISTINCT aggregates");
        }
    }

    static void checkGrouping(int sets, int keys, SqlNode place) {
        checkColumns(keys, place);
        if ((long) sets * keys > MAX_GROUPING_CELLS) {
            throw exceeded(place, "The grouping sets times the keys are more than " + MAX_GROUPING_CELLS);
        }
    }

    void enterLambda(SqlNode place) {
        if (++lambdaDepth > MAX_LAMBDA_DEPTH) {
            throw exceeded(place, "Lambdas and try are nested more than " + MAX_LAMBDA_DEPTH + " levels deep");
        }
    }

    void leaveLambda() {
        lambdaDepth--;
    }

    static void checkColumns(int count, SqlNode place) {
        if (count > MAX_COLUMNS) {
            throw exceeded(place, "A query can have at most " + MAX_COLUMNS + " columns");
        }
    }

    private static LakehouseException exceeded(SqlNode place, String message) {
        return Places.error(ErrorCode.LIMIT_EXCEEDED, place, message);
    }
}
