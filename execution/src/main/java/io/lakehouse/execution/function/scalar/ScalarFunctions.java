package io.lakehouse.execution.function.scalar;

import io.lakehouse.execution.function.FunctionRegistry;
import java.util.List;

/** Every scalar function and operator. */
public final class ScalarFunctions {
    private static final FunctionRegistry REGISTRY = new FunctionRegistry(List.of());

    private ScalarFunctions() {}

    public static FunctionRegistry registry() {
        return REGISTRY;
    }
}
