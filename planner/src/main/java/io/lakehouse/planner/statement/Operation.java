package io.lakehouse.planner.statement;

import io.lakehouse.planner.api.Parameter;
import io.lakehouse.planner.api.Result;
import io.lakehouse.planner.api.ResultColumn;
import io.lakehouse.storage.type.DataType;
import java.util.List;
import java.util.Map;

/** How one parsed statement is described and run. It keeps nothing from one run to the next. */
public interface Operation {
    /** What a statement does to the warehouse, which decides when it is allowed and how it commits. */
    enum Effect {
        NONE,
        /** It writes a file that belongs to no table. */
        EXPORTS,
        /** Its changes join the transaction. */
        CHANGES_ROWS,
        /** It commits by itself, at once. */
        DEFINES
    }

    Effect effect();

    default boolean returnsRows() {
        return false;
    }

    /** Checks the statement without running it. Every parameter of the context is an untyped null. */
    default Outline describe(StatementContext context) {
        return Outline.EMPTY;
    }

    Result execute(StatementContext context);

    /** Runs a statement that returns no rows once for each list of values, of which there is at least one. */
    default long[] executeBatch(StatementContext context, List<List<Parameter>> parameterLists) {
        return parameterLists.stream()
                .mapToLong(parameters -> {
                    context.checkCancelled();
                    return ((Result.Count) execute(context.withParameters(parameters))).rows();
                })
                .toArray();
    }

    /**
     * What is known before a run.
     *
     * @param parameterTypes by index, for the parameters whose place tells their type
     */
    record Outline(List<ResultColumn> columns, Map<Integer, DataType> parameterTypes) {
        public static final Outline EMPTY = new Outline(List.of(), Map.of());

        public static Outline of(List<ResultColumn> columns) {
            return new Outline(columns, Map.of());
        }
    }
}
