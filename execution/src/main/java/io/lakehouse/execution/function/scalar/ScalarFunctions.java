package io.lakehouse.execution.function.scalar;

import io.lakehouse.execution.function.FunctionRegistry;
import io.lakehouse.execution.function.comparison.ComparisonFunctions;
import io.lakehouse.execution.function.string.RegexFunctions;
import io.lakehouse.execution.function.string.StringFunctions;
import java.util.List;
import java.util.stream.Stream;

/** Every scalar function and operator. */
public final class ScalarFunctions {
    private static final FunctionRegistry REGISTRY = new FunctionRegistry(
            Stream.of(Operators.all(), ComparisonFunctions.all(), StringFunctions.all(), RegexFunctions.all())
                    .flatMap(List::stream)
                    .toList());

    private ScalarFunctions() {}

    public static FunctionRegistry registry() {
        return REGISTRY;
    }
}
