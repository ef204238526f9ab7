package io.lakehouse.planner.api;

import io.lakehouse.storage.type.DataType;
import java.util.List;

/** A parsed statement. It may run any number of times, and resolves its names afresh each time. */
public interface Command {
    /** The number of {@code ?} marks. Touches no storage. */
    int parameterCount();

    /** Whether running it gives {@link Result.Rows}. Touches no storage. */
    boolean returnsRows();

    /** Checks the statement against the tables as they are now, without running it. */
    Description describe();

    /** Runs the statement, planned for the types of these values. */
    Result execute(List<Parameter> parameters, Controls controls);

    /**
     * Runs a statement that returns no rows once for each list of values, and gives one count for each. Changes to a
     * table's rows are all or nothing, and make one commit.
     */
    long[] executeBatch(List<List<Parameter>> parameterLists, Controls controls);

    /**
     * What is known of a statement before it runs.
     *
     * @param columns empty if it returns no rows
     * @param parameterTypes the type that each {@code ?} is expected to have; {@code NULL} where nothing tells
     */
    record Description(List<ResultColumn> columns, List<DataType> parameterTypes) {
        public Description {
            columns = List.copyOf(columns);
            parameterTypes = List.copyOf(parameterTypes);
        }
    }
}
