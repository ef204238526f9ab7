package io.lakehouse.execution.window;

import io.lakehouse.execution.accumulator.Accumulator;
import io.lakehouse.execution.aggregate.BoundAggregate;
import io.lakehouse.execution.plan.AggregateCall;
import io.lakehouse.storage.vector.Batch;

/** Feeds an aggregate call from pages, minding its FILTER. */
record FrameInput(BoundAggregate aggregate, int filter) {
    Accumulator newAccumulator(int groupCount) {
        Accumulator accumulator = aggregate.accumulators().get();
        accumulator.ensureGroups(groupCount);
        return accumulator;
    }

    /** Adds some rows of a page, from {@code from} on, one to each element of {@code groups}. */
    void add(Accumulator accumulator, int[] groups, Batch page, int from) {
        Batch arguments = page.project(aggregate.columns()).slice(from, groups.length);
        if (filter == AggregateCall.NO_FILTER) {
            accumulator.add(groups, arguments);
        } else {
            accumulator.addWhere(groups, arguments, page.column(filter).slice(from, groups.length));
        }
    }
}
