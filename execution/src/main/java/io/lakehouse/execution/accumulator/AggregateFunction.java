package io.lakehouse.execution.accumulator;

import io.lakehouse.execution.function.FunctionImplementation;
import java.util.function.Supplier;

/** The implementation of an aggregate function for certain argument types. */
public record AggregateFunction(Supplier<Accumulator> accumulators, Order order) implements FunctionImplementation {
    /** The order in which a function must see its rows. */
    public enum Order {
        IGNORED,
        /** That of the call's ORDER BY, if it has one. */
        AS_GIVEN,
        /** That of the first argument, descending if the call's ORDER BY is. */
        BY_VALUE
    }

    public static AggregateFunction unordered(Supplier<Accumulator> accumulators) {
        return new AggregateFunction(accumulators, Order.IGNORED);
    }

    public static AggregateFunction ordered(Supplier<Accumulator> accumulators) {
        return new AggregateFunction(accumulators, Order.AS_GIVEN);
    }
}
