package io.lakehouse.execution.function.aggregate;

import io.lakehouse.execution.accumulator.AggregateFunction;
import io.lakehouse.execution.accumulator.CollectingAccumulator;
import io.lakehouse.execution.accumulator.DistinctEstimateAccumulator;
import io.lakehouse.execution.accumulator.Finisher;
import io.lakehouse.execution.accumulator.Gatherers;
import io.lakehouse.execution.accumulator.Mode;
import io.lakehouse.execution.accumulator.Percentile;
import io.lakehouse.execution.accumulator.QuantileEstimateAccumulator;
import io.lakehouse.execution.function.Arguments;
import io.lakehouse.execution.function.Binding;
import io.lakehouse.execution.function.FunctionDefinition;
import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.storage.key.Words;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Layout;
import io.lakehouse.storage.type.TypeKind;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions that keep all of a group's values, or a summary of them. */
final class CollectingAggregates {
    private CollectingAggregates() {}

    static List<FunctionDefinition> definitions() {
        return Stream.of(
                        FunctionDefinition.aggregate("array_agg")
                                .aliases("list")
                                .describe("value", "An array of the values, nulls included.")
                                .resolver(arguments -> arguments.count() == 1 ? array(arguments.types()) : null),
                        stringAggregate("string_agg", ",")
                                .aliases("group_concat")
                                .describe("string [, separator]", "The strings joined by the separator, or by commas."),
                        stringAggregate("listagg", "")
                                .describe(
                                        "string [, separator]", "The strings joined by the separator, or by nothing."),
                        FunctionDefinition.aggregate("map_agg")
                                .describe(
                                        "key, value",
                                        "A map of the keys that are not null. A repeated key keeps its first value.")
                                .resolver(
                                        arguments -> arguments.count() == 2 ? map(arguments, arguments.type(1)) : null),
                        // The planner gathers these two with array_agg and map_agg, and gives that to to_json.
                        FunctionDefinition.aggregate("json_agg")
                                .aliases("jsonb_agg", "json_group_array")
                                .describe("value", "A JSON array of the values, nulls included."),
                        FunctionDefinition.aggregate("json_object_agg")
                                .aliases("jsonb_object_agg", "json_group_object")
                                .describe(
                                        "name, value",
                                        "A JSON object of the names that are not null. A repeated name keeps its first value."),
                        FunctionDefinition.aggregate("histogram")
                                .describe("value", "A map from each value to the number of its rows.")
                                .resolver(arguments -> arguments.count() == 1 ? map(arguments, DataType.BIGINT) : null),
                        FunctionDefinition.aggregate("percentile_cont")
                                .aliases("quantile_cont", "percentile")
                                .describe(
                                        "value, fraction",
                                        "The percentile, interpolated between neighbours. An array of fractions gives an array.")
                                .resolver(arguments -> arguments.count() == 2 ? continuous(arguments) : null),
                        FunctionDefinition.aggregate("percentile_disc")
                                .aliases("quantile_disc", "quantile")
                                .describe(
                                        "value, fraction",
                                        "The first value that reaches the fraction. An array of fractions gives an array.")
                                .resolver(arguments -> arguments.count() == 2 ? discrete(arguments) : null),
                        FunctionDefinition.aggregate("median")
                                .describe(
                                        "value",
                                        "The middle value, interpolated for numbers, timestamps and day intervals.")
                                .resolver(arguments -> arguments.count() == 1 ? continuous(arguments) : null)
                                .resolver(arguments -> arguments.count() == 1 ? discrete(arguments) : null),
                        FunctionDefinition.aggregate("mode")
                                .describe("value", "The most frequent value; of several, the least.")
                                .resolver(arguments -> arguments.count() == 1
                                        ? sorted(arguments.types(), arguments.type(0), new Mode())
                                        : null),
                        FunctionDefinition.aggregate("approx_count_distinct")
                                .aliases("approx_distinct")
                                .describe(
                                        "value",
                                        "The number of distinct values: exact up to 1,024, then within about 1%.")
                                .resolver(arguments -> arguments.count() == 1
                                        ? new Binding(
                                                arguments.types(),
                                                DataType.BIGINT,
                                                AggregateFunction.unordered(DistinctEstimateAccumulator::new))
                                        : null),
                        FunctionDefinition.aggregate("approx_percentile")
                                .aliases("approx_quantile", "percentile_approx")
                                .describe(
                                        "value, fraction",
                                        "A value near the percentile, in bounded memory; exact up to 1,024 values.")
                                .resolver(arguments -> arguments.count() == 2 ? estimatedPercentile(arguments) : null))
                .map(FunctionDefinition.Builder::build)
                .toList();
    }

    private static Binding array(List<DataType> types) {
        DataType arrayType = DataType.array(types.get(0));
        return inGivenOrder(types, arrayType, Gatherers.toArray(arrayType));
    }

    private static Binding map(Arguments arguments, DataType valueType) {
        DataType mapType = DataType.map(arguments.type(0), valueType);
        return inGivenOrder(arguments.types(), mapType, Gatherers.toMap(mapType));
    }

    private static FunctionDefinition.Builder stringAggregate(String name, String defaultSeparator) {
        return FunctionDefinition.aggregate(name)
                .resolver(arguments -> arguments.count() == 1 || arguments.count() == 2
                        ? inGivenOrder(
                                Collections.nCopies(arguments.count(), DataType.VARCHAR),
                                DataType.VARCHAR,
                                Gatherers.joining(defaultSeparator))
                        : null);
    }

    private static @Nullable Binding continuous(Arguments arguments) {
        TypeKind kind = arguments.kind(0);
        if (kind.isNumeric() || kind == TypeKind.NULL) {
            return percentile(arguments, DataType.DOUBLE, true);
        }
        return arguments.type(0).layout() == Layout.LONG ? percentile(arguments, arguments.type(0), true) : null;
    }

    private static @Nullable Binding discrete(Arguments arguments) {
        return percentile(arguments, arguments.type(0), false);
    }

    private static @Nullable Binding percentile(Arguments arguments, DataType type, boolean continuous) {
        if (arguments.count() == 1) {
            return sorted(List.of(type), type, new Percentile(type, continuous));
        }
        boolean many = arguments.kind(1) == TypeKind.ARRAY;
        DataType fraction = many ? DataType.array(DataType.DOUBLE) : DataType.DOUBLE;
        DataType result = many ? DataType.array(type) : type;
        return TypeRules.canCoerce(arguments.type(1), fraction)
                ? sorted(List.of(type, fraction), result, new Percentile(result, continuous))
                : null;
    }

    private static @Nullable Binding estimatedPercentile(Arguments arguments) {
        DataType type = arguments.type(0).layout() == Layout.WIDE_DECIMAL ? DataType.DOUBLE : arguments.type(0);
        if (!Words.fits(type) || !TypeRules.canCoerce(arguments.type(1), DataType.DOUBLE)) {
            return null;
        }
        return new Binding(
                List.of(type, DataType.DOUBLE),
                type,
                AggregateFunction.unordered(() -> new QuantileEstimateAccumulator(type)));
    }

    private static Binding inGivenOrder(List<DataType> types, DataType resultType, Finisher finisher) {
        return new Binding(
                types, resultType, AggregateFunction.ordered(() -> new CollectingAccumulator(types, finisher)));
    }

    private static Binding sorted(List<DataType> types, DataType resultType, Finisher finisher) {
        return new Binding(
                types,
                resultType,
                new AggregateFunction(
                        () -> new CollectingAccumulator(types, finisher), AggregateFunction.Order.BY_VALUE));
    }
}
