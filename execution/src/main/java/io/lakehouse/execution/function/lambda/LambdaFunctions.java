package io.lakehouse.execution.function.lambda;

import io.lakehouse.execution.function.Arguments;
import io.lakehouse.execution.function.Binding;
import io.lakehouse.execution.function.DecimalRules;
import io.lakehouse.execution.function.FunctionCategory;
import io.lakehouse.execution.function.FunctionDefinition;
import io.lakehouse.execution.function.LambdaSignature;
import io.lakehouse.execution.function.Resolver;
import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.execution.function.kernel.LambdaKernel;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions that take lambdas. To a resolver, a lambda is an argument of the type of its result. */
public final class LambdaFunctions {
    private static final LambdaSignature EACH_ELEMENT =
            new LambdaSignature(1, values -> elementTypes(values).map(List::of));
    private static final LambdaSignature EACH_PAIR = new LambdaSignature(2, EACH_ELEMENT.parameters());
    private static final LambdaSignature EACH_ENTRY = new LambdaSignature(
            1,
            values -> Optional.of(values.type(0))
                    .filter(type -> type.kind() == TypeKind.MAP)
                    .map(map -> List.of(List.of(map.childType(0), map.childType(1)))));
    private static final LambdaSignature REDUCTION = new LambdaSignature(
            2,
            values -> elementTypes(Arguments.of(values.type(0)))
                    .map(element -> List.of(List.of(values.type(1), element.get(0)), List.of(values.type(1)))));

    private LambdaFunctions() {}

    public static List<FunctionDefinition> all() {
        return Stream.of(
                        function("transform", "array, x -> value", "The value for each element.", EACH_ELEMENT)
                                .aliases("list_transform", "array_transform")
                                .resolver(mapping(
                                        EACH_ELEMENT,
                                        types -> DataType.array(types.type(1)),
                                        LambdaKernels::transform)),
                        function(
                                        "filter",
                                        "array, x -> condition",
                                        "The elements for which the condition is true.",
                                        EACH_ELEMENT)
                                .aliases("list_filter", "array_filter")
                                .resolver(testing(EACH_ELEMENT, container -> container, LambdaKernels::filter)),
                        function(
                                        "any_match",
                                        "array, x -> condition",
                                        "The OR of the condition over the elements.",
                                        EACH_ELEMENT)
                                .resolver(testing(
                                        EACH_ELEMENT, array -> DataType.BOOLEAN, LambdaKernels.search(true, true))),
                        function(
                                        "all_match",
                                        "array, x -> condition",
                                        "The AND of the condition over the elements.",
                                        EACH_ELEMENT)
                                .aliases("forall")
                                .resolver(testing(
                                        EACH_ELEMENT, array -> DataType.BOOLEAN, LambdaKernels.search(false, false))),
                        function("none_match", "array, x -> condition", "The opposite of `any_match`.", EACH_ELEMENT)
                                .resolver(testing(
                                        EACH_ELEMENT, array -> DataType.BOOLEAN, LambdaKernels.search(true, false))),
                        function(
                                        "zip_with",
                                        "array, other, (x, y) -> value",
                                        "The value for each position; the shorter array is padded with nulls.",
                                        EACH_PAIR)
                                .resolver(mapping(
                                        EACH_PAIR, types -> DataType.array(types.type(2)), LambdaKernels::zipWith)),
                        function(
                                        "reduce",
                                        "array, initial, (state, x) -> next [, state -> result]",
                                        "Folds the elements into a state, from first to last.",
                                        REDUCTION)
                                .aliases("aggregate")
                                .resolver(LambdaFunctions::bindReduce),
                        function(
                                        "map_filter",
                                        "map, (k, v) -> condition",
                                        "The entries for which the condition is true.",
                                        EACH_ENTRY)
                                .resolver(testing(EACH_ENTRY, container -> container, LambdaKernels::filterMap)),
                        function(
                                        "transform_keys",
                                        "map, (k, v) -> key",
                                        "The map with new keys, which must be distinct and not null.",
                                        EACH_ENTRY)
                                .resolver(mapping(
                                        EACH_ENTRY,
                                        types -> DataType.map(
                                                types.type(1), types.type(0).childType(1)),
                                        LambdaKernels::transformKeys)),
                        function("transform_values", "map, (k, v) -> value", "The map with new values.", EACH_ENTRY)
                                .resolver(mapping(
                                        EACH_ENTRY,
                                        types -> DataType.map(types.type(0).childType(0), types.type(1)),
                                        LambdaKernels::transformValues)),
                        attempt())
                .map(FunctionDefinition.Builder::build)
                .toList();
    }

    private static FunctionDefinition.Builder attempt() {
        LambdaSignature noParameters = new LambdaSignature(0, values -> Optional.of(List.of(List.of())));
        return FunctionDefinition.scalar("try", FunctionCategory.CONDITIONAL)
                .describe(
                        "value",
                        "The value, or null if it fails by division by zero, overflow, a bad cast or an invalid argument.")
                .lambdas(noParameters)
                .ignoresZone()
                .resolver(mapping(noParameters, types -> types.type(0), LambdaKernels::attempt));
    }

    private static FunctionDefinition.Builder function(
            String name, String parameters, String description, LambdaSignature signature) {
        return FunctionDefinition.scalar(name, FunctionCategory.LAMBDA)
                .describe(parameters, description)
                .lambdas(signature)
                .ignoresZone();
    }

    private static Optional<List<DataType>> elementTypes(Arguments values) {
        return values.types().stream().allMatch(type -> type.kind() == TypeKind.ARRAY)
                ? Optional.of(
                        values.types().stream().map(array -> array.childType(0)).toList())
                : Optional.empty();
    }

    private static boolean fits(LambdaSignature signature, Arguments arguments, int lambdaCount) {
        return arguments.count() == signature.valueCount() + lambdaCount
                && signature
                        .parameters()
                        .apply(Arguments.of(arguments.types().subList(0, signature.valueCount())))
                        .isPresent();
    }

    /** One lambda of any type. */
    private static Resolver mapping(
            LambdaSignature signature, Function<Arguments, DataType> result, LambdaKernel kernel) {
        return arguments ->
                fits(signature, arguments, 1) ? new Binding(arguments.types(), result.apply(arguments), kernel) : null;
    }

    /** A container and a condition. */
    private static Resolver testing(
            LambdaSignature signature, UnaryOperator<DataType> resultOfContainer, LambdaKernel kernel) {
        return arguments -> fits(signature, arguments, 1) && TypeRules.canCoerce(arguments.type(1), DataType.BOOLEAN)
                ? new Binding(
                        List.of(arguments.type(0), DataType.BOOLEAN),
                        resultOfContainer.apply(arguments.type(0)),
                        kernel)
                : null;
    }

    /** The state takes a type that holds both the initial value and what each step gives. */
    private static @Nullable Binding bindReduce(Arguments arguments) {
        boolean finishes = fits(REDUCTION, arguments, 2);
        if (!finishes && !fits(REDUCTION, arguments, 1)) {
            return null;
        }
        DataType state = TypeRules.commonSupertype(arguments.type(1), arguments.type(2))
                .map(type -> type.kind() == TypeKind.DECIMAL ? DecimalRules.sum(type) : type)
                .orElse(null);
        if (state == null) {
            return null;
        }
        DataType result = finishes ? arguments.type(3) : state;
        LambdaKernel kernel = LambdaKernels::reduce;
        return new Binding(
                List.of(arguments.type(0), state, state, result).subList(0, arguments.count()), result, kernel);
    }
}
