package io.lakehouse.execution.function.builtin;

import io.lakehouse.execution.function.FunctionRegistry;
import io.lakehouse.execution.function.aggregate.AggregateFunctions;
import io.lakehouse.execution.function.scalar.ScalarFunctions;
import io.lakehouse.execution.function.window.WindowFunction;
import java.util.List;
import java.util.stream.Stream;

/** Every function that SQL can call. */
public final class BuiltinFunctions {
    private static final FunctionRegistry REGISTRY = new FunctionRegistry(Stream.of(
                    ScalarFunctions.registry().definitions(),
                    AggregateFunctions.definitions(),
                    WindowFunction.definitions())
            .flatMap(List::stream)
            .toList());

    private BuiltinFunctions() {}

    public static FunctionRegistry registry() {
        return REGISTRY;
    }
}
