package io.lakehouse.execution.function.aggregate;

import io.lakehouse.execution.accumulator.Accumulator;
import io.lakehouse.execution.accumulator.AggregateFunction;
import io.lakehouse.execution.accumulator.CountAccumulator;
import io.lakehouse.execution.accumulator.CountIfAccumulator;
import io.lakehouse.execution.accumulator.DoubleSumAccumulator;
import io.lakehouse.execution.accumulator.ExactSumAccumulator;
import io.lakehouse.execution.accumulator.FoldAccumulator;
import io.lakehouse.execution.accumulator.PickingAccumulator;
import io.lakehouse.execution.function.Binding;
import io.lakehouse.execution.function.DecimalRules;
import io.lakehouse.execution.function.FunctionDefinition;
import io.lakehouse.storage.key.Words;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Counts, sums, extremes, and the boolean and bitwise folds. */
final class GeneralAggregates {
    private GeneralAggregates() {}

    static List<FunctionDefinition> definitions() {
        return List.of(
                FunctionDefinition.aggregate("count")
                        .describe("* | value", "The number of rows, or of values that are not null.")
                        .resolver(arguments -> unordered(arguments.types(), DataType.BIGINT, CountAccumulator::new))
                        .build(),
                FunctionDefinition.aggregate("count_if")
                        .aliases("countif")
                        .describe("condition", "The number of rows for which the condition is true.")
                        .form(
                                List.of(DataType.BOOLEAN),
                                DataType.BIGINT,
                                AggregateFunction.unordered(CountIfAccumulator::new))
                        .build(),
                FunctionDefinition.aggregate("sum")
                        .describe(
                                "number",
                                "The total: BIGINT for integers, with 38 digits for decimals. Also takes intervals.")
                        .resolver(arguments -> arguments.count() == 1 ? sum(arguments.type(0)) : null)
                        .build(),
                FunctionDefinition.aggregate("avg")
                        .aliases("mean")
                        .describe(
                                "number",
                                "The mean: DOUBLE for integers, with at least 6 fraction digits for decimals. Also takes intervals.")
                        .resolver(arguments -> arguments.count() == 1 ? average(arguments.type(0)) : null)
                        .build(),
                extreme("min", "The least value.", FoldAccumulator.Operation.MIN, PickingAccumulator.Pick.LEAST),
                extreme("max", "The greatest value.", FoldAccumulator.Operation.MAX, PickingAccumulator.Pick.GREATEST),
                picking("min_by", 2, PickingAccumulator.Pick.LEAST)
                        .aliases("arg_min", "argmin")
                        .describe("value, key", "The value in the row with the least key.")
                        .build(),
                picking("max_by", 2, PickingAccumulator.Pick.GREATEST)
                        .aliases("arg_max", "argmax")
                        .describe("value, key", "The value in the row with the greatest key.")
                        .build(),
                picking("any_value", 1, PickingAccumulator.Pick.FIRST)
                        .aliases("arbitrary")
                        .describe("value", "Some value that is not null; with ORDER BY, the first.")
                        .build(),
                logical("bool_and", FoldAccumulator.Operation.AND)
                        .aliases("every")
                        .describe("condition", "Whether every value is true.")
                        .build(),
                logical("bool_or", FoldAccumulator.Operation.OR)
                        .describe("condition", "Whether some value is true.")
                        .build(),
                bitwise("and", FoldAccumulator.Operation.AND),
                bitwise("or", FoldAccumulator.Operation.OR),
                bitwise("xor", FoldAccumulator.Operation.XOR));
    }

    private static @Nullable Binding sum(DataType type) {
        if (type.kind().isFloatingPoint()) {
            return ofDoubles(DoubleSumAccumulator.Kind.SUM);
        }
        DataType input = type.kind() == TypeKind.NULL ? DataType.BIGINT : type;
        DataType result = exactResult(input, DataType.BIGINT, DecimalRules::sum);
        return result == null ? null : unordered(List.of(input), result, () -> ExactSumAccumulator.sum(input, result));
    }

    private static @Nullable Binding average(DataType type) {
        if (type.kind().isFloatingPoint() || type.kind() == TypeKind.NULL) {
            return ofDoubles(DoubleSumAccumulator.Kind.AVERAGE);
        }
        DataType result = exactResult(type, DataType.DOUBLE, DecimalRules::average);
        return result == null
                ? null
                : unordered(List.of(type), result, () -> ExactSumAccumulator.average(type, result));
    }

    private static @Nullable DataType exactResult(
            DataType input, DataType ofIntegers, UnaryOperator<DataType> ofDecimals) {
        if (input.kind() == TypeKind.DECIMAL) {
            return ofDecimals.apply(input);
        }
        if (input.kind().isInteger()) {
            return ofIntegers;
        }
        return input.kind().isInterval() ? input : null;
    }

    private static Binding ofDoubles(DoubleSumAccumulator.Kind kind) {
        return unordered(List.of(DataType.DOUBLE), DataType.DOUBLE, () -> new DoubleSumAccumulator(kind));
    }

    private static FunctionDefinition extreme(
            String name, String description, FoldAccumulator.Operation fold, PickingAccumulator.Pick pick) {
        return FunctionDefinition.aggregate(name)
                .describe("value", description)
                .resolver(arguments -> {
                    if (arguments.count() != 1) {
                        return null;
                    }
                    DataType type = arguments.type(0);
                    return unordered(
                            arguments.types(),
                            type,
                            () -> Words.fits(type)
                                    ? new FoldAccumulator(type, fold)
                                    : new PickingAccumulator(type, pick));
                })
                .build();
    }

    private static FunctionDefinition.Builder picking(String name, int argumentCount, PickingAccumulator.Pick pick) {
        return FunctionDefinition.aggregate(name)
                .resolver(arguments -> arguments.count() == argumentCount
                        ? new Binding(
                                arguments.types(),
                                arguments.type(0),
                                AggregateFunction.ordered(() -> new PickingAccumulator(arguments.type(0), pick)))
                        : null);
    }

    private static FunctionDefinition.Builder logical(String name, FoldAccumulator.Operation operation) {
        return FunctionDefinition.aggregate(name)
                .form(List.of(DataType.BOOLEAN), DataType.BOOLEAN, fold(DataType.BOOLEAN, operation));
    }

    private static FunctionDefinition bitwise(String name, FoldAccumulator.Operation operation) {
        FunctionDefinition.Builder builder = FunctionDefinition.aggregate("bit_" + name)
                .aliases("bitwise_" + name + "_agg")
                .describe("integer", "The bitwise " + operation + " of the values.");
        for (DataType type : List.of(DataType.TINYINT, DataType.SMALLINT, DataType.INTEGER, DataType.BIGINT)) {
            builder.form(List.of(type), type, fold(type, operation));
        }
        return builder.build();
    }

    private static AggregateFunction fold(DataType type, FoldAccumulator.Operation operation) {
        return AggregateFunction.unordered(() -> new FoldAccumulator(type, operation));
    }

    private static Binding unordered(
            List<DataType> argumentTypes, DataType resultType, Supplier<Accumulator> accumulators) {
        return new Binding(argumentTypes, resultType, AggregateFunction.unordered(accumulators));
    }
}
