package io.lakehouse.execution.function.math;

import static io.lakehouse.storage.type.DataType.BIGINT;
import static io.lakehouse.storage.type.DataType.BOOLEAN;
import static io.lakehouse.storage.type.DataType.DOUBLE;
import static io.lakehouse.storage.type.DataType.INTEGER;
import static io.lakehouse.storage.type.DataType.VARCHAR;

import io.lakehouse.execution.function.Determinism;
import io.lakehouse.execution.function.FunctionCategory;
import io.lakehouse.execution.function.FunctionDefinition;
import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.execution.function.arithmetic.NumericOperator;
import io.lakehouse.execution.function.kernel.ExactNumbers;
import io.lakehouse.execution.function.kernel.Forms;
import io.lakehouse.execution.function.kernel.Invocation;
import io.lakehouse.execution.function.kernel.Kernel;
import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.execution.function.kernel.Row;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Vector;
import java.math.BigInteger;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;

/** The mathematical functions. They give NaN outside their domain and infinity at zero, but overflow is an error. */
public final class MathFunctions {
    private static final List<DataType> ONE = List.of(DOUBLE);
    private static final List<DataType> TWO = List.of(DOUBLE, DOUBLE);
    private static final List<DataType> TWO_INTEGERS = List.of(BIGINT, BIGINT);

    private MathFunctions() {}

    public static List<FunctionDefinition> all() {
        return Stream.of(rounding(), integers(), powers(), trigonometry(), others())
                .flatMap(List::stream)
                .map(FunctionDefinition.Builder::build)
                .toList();
    }

    private static FunctionDefinition.Builder function(String name, String parameters, String description) {
        return FunctionDefinition.scalar(name, FunctionCategory.MATH).describe(parameters, description);
    }

    private static List<FunctionDefinition.Builder> rounding() {
        return List.of(
                function("abs", "x", "The absolute value.")
                        .jdbc("ABS")
                        .resolver(Forms.common(1, 1, NumericOperator::isSigned, MathFunctions::abs)),
                function("sign", "x", "-1, 0 or 1.")
                        .aliases("signum")
                        .jdbc("SIGN")
                        .resolver(arguments -> arguments.count() == 1 && TypeRules.isExact(arguments.kind(0))
                                ? Forms.asGiven(
                                        arguments,
                                        INTEGER,
                                        Kernels.perRow(row -> ExactNumbers.toDecimal(row.value(0))
                                                .signum()))
                                : null)
                        .form(ONE, DOUBLE, unary(Math::signum)),
                function("floor", "x [, digits]", "Rounds down.").jdbc("FLOOR").resolver(Rounding.FLOOR),
                function("ceil", "x [, digits]", "Rounds up.")
                        .aliases("ceiling")
                        .jdbc("CEILING")
                        .resolver(Rounding.CEILING),
                function(
                                "round",
                                "x [, digits]",
                                "Rounds to the nearest, and halves away from zero. Negative digits round before the point.")
                        .jdbc("ROUND")
                        .resolver(Rounding.NEAREST),
                function("round_even", "x [, digits]", "Rounds to the nearest, and halves to the even digit.")
                        .aliases("bround")
                        .resolver(Rounding.NEAREST_EVEN),
                function("truncate", "x [, digits]", "Rounds toward zero.")
                        .aliases("trunc")
                        .jdbc("TRUNCATE")
                        .resolver(Rounding.TOWARD_ZERO));
    }

    private static List<FunctionDefinition.Builder> integers() {
        return List.of(
                function("mod", "a, b", "`a % b`.").jdbc("MOD").resolver(NumericOperator.REMAINDER),
                function("pmod", "a, b", "The remainder of integers, with the sign of `b`.")
                        .form(
                                TWO_INTEGERS,
                                BIGINT,
                                Kernels.perRow(row -> Math.floorMod(row.integer(0), nonZero(row.integer(1))))),
                function("div", "a, b", "The truncated quotient of integers.")
                        .resolver(arguments ->
                                arguments.types().stream().allMatch(type -> TypeRules.canCoerce(type, BIGINT))
                                        ? NumericOperator.DIVIDE.resolve(arguments)
                                        : null),
                function("gcd", "a, b", "The greatest common divisor.")
                        .form(
                                TWO_INTEGERS,
                                BIGINT,
                                Kernels.perRow(
                                        row -> big(row, 0).gcd(big(row, 1)).longValueExact())),
                function("lcm", "a, b", "The least common multiple.")
                        .form(TWO_INTEGERS, BIGINT, Kernels.perRow(MathFunctions::leastCommonMultiple)),
                function("factorial", "n", "The product of 1 to `n`.")
                        .form(List.of(BIGINT), BIGINT, Kernels.perRow(row -> factorial(row.integer(0)))),
                function("to_base", "n, radix", "An integer written in base 2 to 36.")
                        .form(TWO_INTEGERS, VARCHAR, Kernels.perRow(row -> Long.toString(row.integer(0), radix(row)))),
                function("from_base", "string, radix", "Reads an integer written in base 2 to 36.")
                        .form(List.of(VARCHAR, BIGINT), BIGINT, Kernels.perRow(MathFunctions::fromBase)));
    }

    private static List<FunctionDefinition.Builder> powers() {
        return List.of(
                ofDouble("sqrt", "The square root.", Math::sqrt).jdbc("SQRT"),
                ofDouble("cbrt", "The cube root.", Math::cbrt),
                ofDouble("exp", "Euler's number to the power of `x`.", Math::exp)
                        .jdbc("EXP"),
                ofDouble("ln", "The natural logarithm.", Math::log).jdbc("LOG"),
                ofDouble("log2", "The logarithm to base 2.", x -> logarithm(2, x)),
                ofDouble("log10", "The logarithm to base 10.", Math::log10).jdbc("LOG10"),
                function("log", "[base,] x", "The logarithm, by default to base 10. JDBC's `{fn LOG(x)}` is `ln`.")
                        .form(ONE, DOUBLE, unary(Math::log10))
                        .form(TWO, DOUBLE, binary(MathFunctions::logarithm)),
                function("power", "x, y", "`x` to the power of `y`.")
                        .aliases("pow")
                        .jdbc("POWER")
                        .form(TWO, DOUBLE, binary(Math::pow)),
                function("hypot", "x, y", "The square root of the sum of their squares.")
                        .form(TWO, DOUBLE, binary(Math::hypot)));
    }

    private static List<FunctionDefinition.Builder> trigonometry() {
        return List.of(
                ofDouble("sin", "The sine. Angles are in radians.", Math::sin).jdbc("SIN"),
                ofDouble("cos", "The cosine.", Math::cos).jdbc("COS"),
                ofDouble("tan", "The tangent.", Math::tan).jdbc("TAN"),
                ofDouble("cot", "The cotangent.", x -> 1 / Math.tan(x)).jdbc("COT"),
                ofDouble("asin", "The arc sine.", Math::asin).jdbc("ASIN"),
                ofDouble("acos", "The arc cosine.", Math::acos).jdbc("ACOS"),
                ofDouble("atan", "The arc tangent.", Math::atan).jdbc("ATAN"),
                function("atan2", "y, x", "The angle of the point (x, y).")
                        .jdbc("ATAN2")
                        .form(TWO, DOUBLE, binary(Math::atan2)),
                ofDouble("sinh", "The hyperbolic sine.", Math::sinh),
                ofDouble("cosh", "The hyperbolic cosine.", Math::cosh),
                ofDouble("tanh", "The hyperbolic tangent.", Math::tanh),
                ofDouble("degrees", "Radians as degrees.", Math::toDegrees).jdbc("DEGREES"),
                ofDouble("radians", "Degrees as radians.", Math::toRadians).jdbc("RADIANS"));
    }

    private static List<FunctionDefinition.Builder> others() {
        return List.of(
                constant("pi", "The ratio of a circle's circumference to its diameter.", Math.PI)
                        .jdbc("PI"),
                constant("e", "Euler's number.", Math.E),
                constant("nan", "Not a number.", Double.NaN),
                constant("infinity", "Positive infinity.", Double.POSITIVE_INFINITY),
                test("is_nan", "Whether it is not a number.", Double::isNaN).aliases("isnan"),
                test("is_finite", "Whether it is neither infinite nor NaN.", Double::isFinite)
                        .aliases("isfinite"),
                test("is_infinite", "Whether it is infinite.", Double::isInfinite)
                        .aliases("isinf"),
                function(
                                "width_bucket",
                                "x, low, high, count",
                                "Which of `count` equal buckets holds `x`, from 1; 0 or `count + 1` outside them.")
                        .form(
                                List.of(DOUBLE, DOUBLE, DOUBLE, BIGINT),
                                BIGINT,
                                Kernels.perRow(MathFunctions::widthBucket)),
                function(
                                "random",
                                "[[low,] high]",
                                "A DOUBLE from 0 up to 1, or an integer from `low` (by default 0) up to but not including `high`.")
                        .determinism(Determinism.VOLATILE)
                        .form(List.of(), DOUBLE, (Kernel) MathFunctions::randomDoubles)
                        .resolver(
                                Forms.optional(1, TWO_INTEGERS, BIGINT, Kernels.perRow(MathFunctions::randomInteger))),
                function("rand", "[seed]", "A DOUBLE from 0 up to 1. A seed is accepted for JDBC's sake, and ignored.")
                        .jdbc("RAND")
                        .determinism(Determinism.VOLATILE)
                        .resolver(Forms.optional(0, List.of(BIGINT), DOUBLE, MathFunctions::randomDoubles)));
    }

    private static FunctionDefinition.Builder ofDouble(String name, String description, DoubleUnaryOperator operation) {
        return function(name, "x", description).form(ONE, DOUBLE, unary(operation));
    }

    private static FunctionDefinition.Builder constant(String name, String description, double value) {
        return function(name, "", description).neverFails().form(List.of(), DOUBLE, Kernels.perRow(row -> value));
    }

    private static FunctionDefinition.Builder test(String name, String description, DoublePredicate test) {
        return function(name, "x", description)
                .neverFails()
                .form(ONE, BOOLEAN, Kernels.perRow(row -> test.test(row.real(0))));
    }

    private static Kernel unary(DoubleUnaryOperator operation) {
        return binary((x, same) -> operation.applyAsDouble(x));
    }

    /** Applies an operation to the first and the last argument. Its own cost outweighs the call per row. */
    private static Kernel binary(DoubleBinaryOperator operation) {
        return call -> {
            double[] first = call.doubles(0);
            double[] last = call.doubles(call.argumentCount() - 1);
            double[] result = new double[call.size()];
            for (int row = 0; row < result.length; row++) {
                result[row] = operation.applyAsDouble(first[row], last[row]);
                if (Double.isInfinite(result[row])
                        && isOrdinary(first[row])
                        && isOrdinary(last[row])
                        && !call.skips(row)) {
                    throw new ArithmeticException();
                }
            }
            return call.result(result);
        };
    }

    private static boolean isOrdinary(double value) {
        return Double.isFinite(value) && value != 0;
    }

    /** Exact where {@code x} is a whole power of the base, which the quotient of two logarithms is not. */
    private static double logarithm(double base, double x) {
        double estimate = base > 0 ? Math.log(x) / Math.log(base) : Double.NaN;
        return Math.pow(base, Math.rint(estimate)) == x ? Math.rint(estimate) : estimate;
    }

    private static Vector abs(Invocation call) {
        if (call.resultType().kind().isFloatingPoint()) {
            double[] values = call.doubles(0);
            double[] result = new double[call.size()];
            for (int row = 0; row < result.length; row++) {
                result[row] = Math.abs(values[row]);
            }
            return call.result(result);
        }
        long[] words = ExactNumbers.words(call, 0);
        if (words == null || !ExactNumbers.allWithin(call, words, -Long.MAX_VALUE, Long.MAX_VALUE)) {
            return Kernels.perRow(row -> ExactNumbers.box(
                            ExactNumbers.toDecimal(row.value(0)).abs(), call.resultType()))
                    .apply(call);
        }
        long[] result = new long[call.size()];
        for (int row = 0; row < result.length; row++) {
            result[row] = Math.abs(words[row]);
        }
        return ExactNumbers.checkedResult(call, result);
    }

    private static long nonZero(long divisor) {
        if (divisor == 0) {
            throw Kernels.divisionByZero();
        }
        return divisor;
    }

    private static BigInteger big(Row row, int index) {
        return BigInteger.valueOf(row.integer(index));
    }

    private static long leastCommonMultiple(Row row) {
        BigInteger product = big(row, 0).multiply(big(row, 1)).abs();
        return product.signum() == 0
                ? 0
                : product.divide(big(row, 0).gcd(big(row, 1))).longValueExact();
    }

    private static long factorial(long number) {
        if (number < 0) {
            throw Kernels.invalid("The factorial of " + number + " is undefined");
        }
        long product = 1;
        for (long factor = 2; factor <= number; factor++) {
            product = Math.multiplyExact(product, factor);
        }
        return product;
    }

    private static int radix(Row row) {
        if (row.integer(1) < Character.MIN_RADIX || row.integer(1) > Character.MAX_RADIX) {
            throw Kernels.invalid("A radix must be 2 to 36, not " + row.integer(1));
        }
        return (int) row.integer(1);
    }

    private static long fromBase(Row row) {
        try {
            return Long.parseLong(row.string(0), radix(row));
        } catch (NumberFormatException e) {
            throw Kernels.invalid("'" + Kernels.abbreviate(row.string(0)) + "' is not a BIGINT in base " + radix(row));
        }
    }

    private static long widthBucket(Row row) {
        double width = row.real(2) - row.real(1);
        long count = row.integer(3);
        if (count <= 0 || width == 0 || !Double.isFinite(width) || Double.isNaN(row.real(0))) {
            throw Kernels.invalid("width_bucket needs a number, two different finite bounds and a positive count");
        }
        double bucket = Math.floor((double) count * (row.real(0) - row.real(1)) / width);
        return bucket < 0 ? 0 : Math.addExact(Math.min(count, (long) bucket), 1);
    }

    private static Vector randomDoubles(Invocation call) {
        return call.result(ThreadLocalRandom.current().doubles(call.size()).toArray());
    }

    private static long randomInteger(Row row) {
        long low = row.count() == 2 ? row.integer(0) : 0;
        long high = row.integer(row.count() - 1);
        if (low >= high) {
            throw Kernels.invalid("There is no integer from " + low + " up to " + high);
        }
        return ThreadLocalRandom.current().nextLong(low, high);
    }
}
