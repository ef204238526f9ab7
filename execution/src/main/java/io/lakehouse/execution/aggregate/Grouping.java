package io.lakehouse.execution.aggregate;

import io.lakehouse.execution.accumulator.Accumulator;
import io.lakehouse.execution.plan.AggregateCall;
import io.lakehouse.execution.rows.Batches;
import io.lakehouse.storage.type.DataType;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** One pass of aggregation. Its output is the keys and then a column for each measure. */
record Grouping(List<Integer> keys, List<DataType> keyTypes, List<Measure> measures) {
    /**
     * One aggregate function in a pass.
     *
     * @param filter a BOOLEAN column, or {@link AggregateCall#NO_FILTER}
     * @param readsState whether its only argument is a saved state rather than the function's arguments
     * @param writesState whether it gives its saved state rather than its result
     */
    record Measure(
            Supplier<Accumulator> accumulators,
            List<Integer> arguments,
            int filter,
            boolean readsState,
            boolean writesState) {
        /** The same function, finishing the states in a column. */
        Measure mergingColumn(int column) {
            return new Measure(accumulators, List.of(column), AggregateCall.NO_FILTER, true, writesState);
        }

        Measure writingState() {
            return new Measure(accumulators, arguments, filter, readsState, true);
        }

        Measure withFilter(int newFilter) {
            return new Measure(accumulators, arguments, newFilter, readsState, writesState);
        }
    }

    /** This pass, stopping at saved states. */
    Grouping writingStates() {
        return new Grouping(
                keys, keyTypes, measures.stream().map(Measure::writingState).toList());
    }

    /** The pass that finishes the output of {@link #writingStates}. */
    Grouping mergingStates() {
        List<Measure> merging = IntStream.range(0, measures.size())
                .mapToObj(i -> measures.get(i).mergingColumn(keys.size() + i))
                .toList();
        return new Grouping(Batches.positions(0, keys.size()), keyTypes, merging);
    }
}
