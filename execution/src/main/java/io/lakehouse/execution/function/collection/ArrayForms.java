package io.lakehouse.execution.function.collection;

import io.lakehouse.execution.function.Binding;
import io.lakehouse.execution.function.Resolver;
import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.execution.function.comparison.NestedComparison;
import io.lakehouse.execution.function.kernel.Forms;
import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Resolvers for the shapes of signature that array functions have. */
final class ArrayForms {
    private ArrayForms() {}

    /** The type of an array's elements, where an untyped NULL counts as an array; empty for anything else. */
    static Optional<DataType> elementType(DataType type) {
        return switch (type.kind()) {
            case NULL -> Optional.of(type);
            case ARRAY -> Optional.of(type.childType(0));
            default -> Optional.empty();
        };
    }

    /** An array, then arguments of fixed types, of which {@code required} must be given. */
    static Resolver array(
            int required, List<DataType> others, UnaryOperator<DataType> resultOfArray, Kernels.RowFunction function) {
        return arguments -> {
            if (arguments.count() <= required || arguments.count() > others.size() + 1) {
                return null;
            }
            return elementType(arguments.type(0))
                    .map(DataType::array)
                    .map(array -> Forms.checked(
                            arguments,
                            Stream.concat(Stream.of(array), others.stream())
                                    .limit(arguments.count())
                                    .toList(),
                            resultOfArray.apply(array),
                            Kernels.perRow(function)))
                    .orElse(null);
        };
    }

    /** One array. */
    static Resolver array(UnaryOperator<DataType> resultOfArray, Kernels.RowFunction function) {
        return array(0, List.of(), resultOfArray, function);
    }

    /** One array whose elements have an order, then optional arguments. */
    static Resolver ordered(
            List<DataType> others, UnaryOperator<DataType> resultOfArray, Kernels.RowFunction function) {
        Resolver unchecked = array(0, others, resultOfArray, function);
        return arguments ->
                arguments.types().stream().allMatch(NestedComparison::isOrdered) ? unchecked.resolve(arguments) : null;
    }

    /** Two to {@code most} arrays, taken as their common supertype. */
    static Resolver arrays(int most, UnaryOperator<DataType> resultOfArray, Kernels.RowFunction function) {
        return arguments -> TypeRules.commonSupertype(arguments.types())
                .filter(type -> type.kind() == TypeKind.ARRAY && arguments.count() >= 2 && arguments.count() <= most)
                .map(array -> Forms.allAs(array, arguments, resultOfArray.apply(array), Kernels.perRow(function)))
                .orElse(null);
    }

    /** An array at the given position and an element at the other, brought to a common type. */
    static Resolver withElement(int arrayIndex, UnaryOperator<DataType> resultOfArray, Kernels.RowFunction function) {
        return arguments -> arguments.count() != 2
                ? null
                : elementType(arguments.type(arrayIndex))
                        .flatMap(element -> TypeRules.commonSupertype(element, arguments.type(1 - arrayIndex)))
                        .map(element -> {
                            DataType array = DataType.array(element);
                            List<DataType> types = arrayIndex == 0 ? List.of(array, element) : List.of(element, array);
                            return new Binding(types, resultOfArray.apply(array), Kernels.perRow(function));
                        })
                        .orElse(null);
    }
}
