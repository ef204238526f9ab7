package io.lakehouse.execution.function.scalar;

import io.lakehouse.execution.function.FunctionCategory;
import io.lakehouse.execution.function.FunctionDefinition;
import io.lakehouse.execution.function.OperatorNames;
import io.lakehouse.execution.function.arithmetic.NumericOperator;
import io.lakehouse.execution.function.collection.ArrayFunctions;
import io.lakehouse.execution.function.string.StringFunctions;
import io.lakehouse.execution.function.temporal.TemporalOperators;
import java.util.List;
import java.util.stream.Stream;

/** The operators that mean something for several families of types. */
final class Operators {
    private Operators() {}

    static List<FunctionDefinition> all() {
        return Stream.of(
                        operator(
                                        OperatorNames.PLUS,
                                        "Adds numbers or intervals, an interval to a date or time, or days to a date.")
                                .resolver(NumericOperator.ADD)
                                .resolver(NumericOperator.KEEP_SIGN)
                                .resolver(TemporalOperators::plus),
                        operator(
                                        OperatorNames.MINUS,
                                        "Subtracts or negates. Two dates give days, and two timestamps an interval.")
                                .resolver(NumericOperator.SUBTRACT)
                                .resolver(NumericOperator.NEGATE)
                                .resolver(TemporalOperators::minus),
                        operator(OperatorNames.TIMES, "Multiplies numbers, or an interval by a number.")
                                .resolver(NumericOperator.MULTIPLY)
                                .resolver(TemporalOperators::times),
                        operator(
                                        OperatorNames.DIVIDE,
                                        "Divides numbers, or an interval by a number. The quotient of integers is truncated.")
                                .resolver(NumericOperator.DIVIDE)
                                .resolver(TemporalOperators::divide),
                        operator(OperatorNames.REMAINDER, "The remainder, which has the sign of `a`.")
                                .resolver(NumericOperator.REMAINDER),
                        operator(
                                        OperatorNames.CONCATENATE,
                                        "Joins strings, binaries or arrays, or adds an element to an array.")
                                .resolver(ArrayFunctions::concatenation)
                                .resolver(StringFunctions::concatenation))
                .map(FunctionDefinition.Builder::build)
                .toList();
    }

    private static FunctionDefinition.Builder operator(String name, String description) {
        return FunctionDefinition.scalar(name, FunctionCategory.OPERATOR)
                .describeSyntax("a " + name + " b", description);
    }
}
