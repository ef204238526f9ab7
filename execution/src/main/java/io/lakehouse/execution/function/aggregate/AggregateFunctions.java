package io.lakehouse.execution.function.aggregate;

import io.lakehouse.execution.function.FunctionDefinition;
import java.util.List;
import java.util.stream.Stream;

/** Every aggregate function. */
public final class AggregateFunctions {
    private AggregateFunctions() {}

    public static List<FunctionDefinition> definitions() {
        return Stream.of(
                        GeneralAggregates.definitions(),
                        StatisticalAggregates.definitions(),
                        CollectingAggregates.definitions())
                .flatMap(List::stream)
                .toList();
    }
}
