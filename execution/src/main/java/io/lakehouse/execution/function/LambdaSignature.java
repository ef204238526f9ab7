package io.lakehouse.execution.function;

import io.lakehouse.storage.type.DataType;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Where a function takes lambdas, and what it gives them. It is resolved with the type of each lambda's result in that
 * lambda's place.
 *
 * @param valueCount the number of arguments before the first lambda
 * @param parameters from the types of those arguments, the types of the parameters of each lambda
 */
public record LambdaSignature(int valueCount, Function<Arguments, Optional<List<List<DataType>>>> parameters) {}
