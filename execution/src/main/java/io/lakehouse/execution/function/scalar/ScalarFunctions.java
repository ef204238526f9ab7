package io.lakehouse.execution.function.scalar;

import io.lakehouse.execution.function.FunctionRegistry;
import io.lakehouse.execution.function.binary.BinaryFunctions;
import io.lakehouse.execution.function.collection.ArrayFunctions;
import io.lakehouse.execution.function.collection.MapFunctions;
import io.lakehouse.execution.function.comparison.ComparisonFunctions;
import io.lakehouse.execution.function.json.JsonFunctions;
import io.lakehouse.execution.function.json.VariantFunctions;
import io.lakehouse.execution.function.lambda.LambdaFunctions;
import io.lakehouse.execution.function.math.BitwiseFunctions;
import io.lakehouse.execution.function.math.MathFunctions;
import io.lakehouse.execution.function.string.RegexFunctions;
import io.lakehouse.execution.function.string.StringFunctions;
import io.lakehouse.execution.function.string.UrlFunctions;
import io.lakehouse.execution.function.temporal.CalendarFunctions;
import io.lakehouse.execution.function.temporal.ClockFunctions;
import io.lakehouse.execution.function.temporal.FormatFunctions;
import java.util.List;
import java.util.stream.Stream;

/** Every scalar function and operator. */
public final class ScalarFunctions {
    private static final FunctionRegistry REGISTRY = new FunctionRegistry(Stream.of(
                    Operators.all(),
                    ComparisonFunctions.all(),
                    StringFunctions.all(),
                    RegexFunctions.all(),
                    UrlFunctions.all(),
                    MathFunctions.all(),
                    BitwiseFunctions.all(),
                    CalendarFunctions.all(),
                    ClockFunctions.all(),
                    FormatFunctions.all(),
                    ArrayFunctions.all(),
                    MapFunctions.all(),
                    LambdaFunctions.all(),
                    JsonFunctions.all(),
                    VariantFunctions.all(),
                    BinaryFunctions.all(),
                    SystemFunctions.all())
            .flatMap(List::stream)
            .toList());

    private ScalarFunctions() {}

    public static FunctionRegistry registry() {
        return REGISTRY;
    }
}
