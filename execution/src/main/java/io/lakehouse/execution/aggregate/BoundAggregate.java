package io.lakehouse.execution.aggregate;

import io.lakehouse.execution.accumulator.Accumulator;
import io.lakehouse.execution.accumulator.AggregateFunction;
import io.lakehouse.execution.accumulator.CollectingAccumulator;
import io.lakehouse.execution.accumulator.Finisher;
import io.lakehouse.execution.accumulator.SortingFinisher;
import io.lakehouse.execution.plan.AggregateCall;
import io.lakehouse.execution.rows.SortKey;
import io.lakehouse.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * The accumulators for a call, with its ORDER BY built in. Its FILTER is left to the caller.
 *
 * @param columns the input columns that they take: the arguments, and then those to order by
 */
public record BoundAggregate(Supplier<Accumulator> accumulators, List<Integer> columns) {
    /** Accumulators that also remove duplicates if the call is DISTINCT, by keeping all the rows. */
    public static BoundAggregate of(AggregateCall call, List<DataType> inputTypes, Runnable cancellation) {
        return bind(call, inputTypes, call.distinct(), cancellation);
    }

    /** For a caller that removes the duplicates of a DISTINCT call itself. */
    static BoundAggregate forDistinctRows(AggregateCall call, List<DataType> inputTypes, Runnable cancellation) {
        return bind(call, inputTypes, false, cancellation);
    }

    private static BoundAggregate bind(
            AggregateCall call, List<DataType> inputTypes, boolean distinct, Runnable cancellation) {
        AggregateFunction function = (AggregateFunction) call.function().implementation();
        List<SortKey> order = switch (function.order()) {
            case IGNORED -> List.of();
            case AS_GIVEN -> call.orderBy();
            case BY_VALUE ->
                List.of(new SortKey(
                        call.arguments().get(0),
                        !call.orderBy().isEmpty() && call.orderBy().get(0).descending(),
                        false));
        };
        if (order.isEmpty() && !distinct) {
            return new BoundAggregate(function.accumulators(), call.arguments());
        }
        List<Integer> columns = new ArrayList<>(call.arguments());
        List<SortKey> keys = new ArrayList<>();
        for (SortKey key : order) {
            if (!columns.contains(key.column())) {
                columns.add(key.column());
            }
            keys.add(key.withColumn(columns.indexOf(key.column())));
        }
        Finisher finisher =
                new SortingFinisher(function.accumulators(), call.arguments().size(), keys, distinct, cancellation);
        List<DataType> types = columns.stream().map(inputTypes::get).toList();
        return new BoundAggregate(() -> new CollectingAccumulator(types, finisher), columns);
    }
}
