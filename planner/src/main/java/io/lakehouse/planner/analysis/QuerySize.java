package io.lakehouse.planner.analysis;

import io.lakehouse.planner.syntax.Nesting;
import io.lakehouse.planner.syntax.Places;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.table.TableLimits;
import io.lakehouse.storage.type.DataType;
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

    private final Nesting nesting;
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

    static void checkColumns(int count, SqlNode place) {
        if (count > MAX_COLUMNS) {
            throw exceeded(place, "A query can have at most " + MAX_COLUMNS + " columns");
        }
    }

    private static LakehouseException exceeded(SqlNode place, String message) {
        return Places.error(ErrorCode.LIMIT_EXCEEDED, place, message);
    }
}
