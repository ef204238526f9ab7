package io.lakehouse.execution.function.arithmetic;

import io.lakehouse.execution.function.kernel.Invocation;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.Vector;

/** Arithmetic on REAL and DOUBLE. NaN and infinite operands pass through, but finite ones must give a finite result. */
final class FloatingArithmetic {
    private FloatingArithmetic() {}

    static Vector add(Invocation call) {
        double[] left = call.doubles(0);
        double[] right = call.doubles(1);
        double[] result = new double[call.size()];
        for (int row = 0; row < result.length; row++) {
            result[row] = left[row] + right[row];
        }
        return finish(call, result);
    }

    static Vector subtract(Invocation call) {
        double[] left = call.doubles(0);
        double[] right = call.doubles(1);
        double[] result = new double[call.size()];
        for (int row = 0; row < result.length; row++) {
            result[row] = left[row] - right[row];
        }
        return finish(call, result);
    }

    static Vector multiply(Invocation call) {
        double[] left = call.doubles(0);
        double[] right = call.doubles(1);
        double[] result = new double[call.size()];
        for (int row = 0; row < result.length; row++) {
            result[row] = left[row] * right[row];
        }
        return finish(call, result);
    }

    static Vector divide(Invocation call) {
        double[] left = call.doubles(0);
        double[] right = divisors(call);
        double[] result = new double[call.size()];
        for (int row = 0; row < result.length; row++) {
            result[row] = left[row] / right[row];
        }
        return finish(call, result);
    }

    static Vector remainder(Invocation call) {
        double[] left = call.doubles(0);
        double[] right = divisors(call);
        double[] result = new double[call.size()];
        for (int row = 0; row < result.length; row++) {
            result[row] = left[row] % right[row];
        }
        return call.result(result);
    }

    static Vector negate(Invocation call) {
        double[] values = call.doubles(0);
        double[] result = new double[call.size()];
        for (int row = 0; row < result.length; row++) {
            result[row] = -values[row];
        }
        return call.result(result);
    }

    private static double[] divisors(Invocation call) {
        double[] divisors = call.doubles(1);
        for (int row = 0; row < call.size(); row++) {
            if (divisors[row] == 0) {
                WordArithmetic.failUnlessSkipped(call, row);
            }
        }
        return divisors;
    }

    /** Rounds to REAL where that is the type, which gives what float arithmetic would, and looks for overflow. */
    private static Vector finish(Invocation call, double[] result) {
        if (call.resultType().kind() == TypeKind.REAL) {
            for (int row = 0; row < result.length; row++) {
                result[row] = (float) result[row];
            }
        }
        double[] left = call.doubles(0);
        double[] right = call.doubles(1);
        for (int row = 0; row < result.length; row++) {
            if (Math.abs(result[row]) > Double.MAX_VALUE
                    && Double.isFinite(left[row])
                    && Double.isFinite(right[row])
                    && !call.skips(row)) {
                throw new ArithmeticException();
            }
        }
        return call.result(result);
    }
}
