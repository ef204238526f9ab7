package io.lakehouse.execution.function.math;

import static io.lakehouse.storage.type.DataType.BIGINT;

import io.lakehouse.execution.function.FunctionCategory;
import io.lakehouse.execution.function.FunctionDefinition;
import io.lakehouse.execution.function.kernel.ExactNumbers;
import io.lakehouse.execution.function.kernel.Forms;
import io.lakehouse.execution.function.kernel.Kernel;
import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.storage.type.TypeKind;
import java.util.List;
import java.util.function.LongBinaryOperator;
import java.util.stream.Stream;

/** Operations on the bits of integers, in two's complement. */
public final class BitwiseFunctions {
    private BitwiseFunctions() {}

    public static List<FunctionDefinition> all() {
        return Stream.of(
                        combining("bitwise_and", "The bits set in both.", (left, right) -> left & right)
                                .aliases("bitand", "&"),
                        combining("bitwise_or", "The bits set in either.", (left, right) -> left | right)
                                .aliases("bitor", "|"),
                        combining("bitwise_xor", "The bits set in just one.", (left, right) -> left ^ right)
                                .aliases("bitxor", "xor"),
                        function("bitwise_not", "x", "Every bit inverted.")
                                .aliases("bitnot")
                                .resolver(
                                        Forms.common(1, 1, BitwiseFunctions::hasBits, kernel((value, same) -> ~value))),
                        shift(
                                        "bitwise_left_shift",
                                        "Shifts a BIGINT left; bits fall off the end.",
                                        (value, count) -> count >= Long.SIZE ? 0 : value << count)
                                .aliases("shiftleft"),
                        shift(
                                        "bitwise_right_shift",
                                        "Shifts a BIGINT right, filling with zeros.",
                                        (value, count) -> count >= Long.SIZE ? 0 : value >>> count)
                                .aliases("shiftrightunsigned"),
                        shift(
                                        "bitwise_right_shift_arithmetic",
                                        "Shifts right, keeping the sign.",
                                        (value, count) -> value >> Math.min(count, Long.SIZE - 1))
                                .aliases("shiftright"),
                        function(
                                        "bit_count",
                                        "x [, width]",
                                        "The number of set bits, among the lowest `width` or all that the type has.")
                                .resolver(arguments -> arguments.count() == 1
                                                && arguments.kind(0).isInteger()
                                        ? Forms.asGiven(
                                                arguments,
                                                BIGINT,
                                                Kernels.perRow(row -> bitCount(
                                                        row.integer(0),
                                                        Long.bitCount(ExactNumbers.maximum(row.type(0))) + 1L)))
                                        : null)
                                .form(
                                        List.of(BIGINT, BIGINT),
                                        BIGINT,
                                        Kernels.perRow(row -> bitCount(row.integer(0), row.integer(1)))))
                .map(FunctionDefinition.Builder::build)
                .toList();
    }

    private static FunctionDefinition.Builder function(String name, String parameters, String description) {
        return FunctionDefinition.scalar(name, FunctionCategory.BITWISE).describe(parameters, description);
    }

    private static boolean hasBits(TypeKind kind) {
        return kind.isInteger() || kind == TypeKind.NULL;
    }

    private static FunctionDefinition.Builder combining(String name, String description, LongBinaryOperator operation) {
        return function(name, "a, b", description)
                .neverFails()
                .resolver(Forms.common(2, 2, BitwiseFunctions::hasBits, kernel(operation)));
    }

    private static FunctionDefinition.Builder shift(String name, String description, LongBinaryOperator operation) {
        return function(name, "x, count", description).form(List.of(BIGINT, BIGINT), BIGINT, kernel((value, count) -> {
            if (count < 0) {
                throw Kernels.invalid("Cannot shift by " + count + " bits");
            }
            return operation.applyAsLong(value, count);
        }));
    }

    /** Applies an operation to the first and the last argument. */
    private static Kernel kernel(LongBinaryOperator operation) {
        return call -> {
            long[] first = call.longs(0);
            long[] last = call.longs(call.argumentCount() - 1);
            long[] result = new long[call.size()];
            for (int row = 0; row < result.length; row++) {
                result[row] = call.skips(row) ? 0 : operation.applyAsLong(first[row], last[row]);
            }
            return ExactNumbers.result(call, result);
        };
    }

    private static long bitCount(long value, long width) {
        if (width < 1 || width > Long.SIZE) {
            throw Kernels.invalid("The width of bit_count must be 1 to 64, not " + width);
        }
        return Long.bitCount(value << (Long.SIZE - width));
    }
}
