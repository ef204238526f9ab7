package io.lakehouse.spark.sql;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.type.DataType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlNode;

/** Rounding, narrowing and the mathematical functions of floats, with our zeros, NaNs and overflows. */
final class Floats {
    /** Up to here a power of ten is exact as a double. */
    private static final int MAX_DIGITS = 22;

    /** From this size on, every double is a whole number. */
    private static final double WHOLE_NUMBERS = 0x1p52;

    /** Below this, a whole number and a half has at most 15 digits, and so a double of its own. */
    private static final double FEW_DIGITS = 1e14;

    private Floats() {}

    static SqlNode number(double value) {
        return Literals.of(DataType.DOUBLE, value);
    }

    static SqlNode isInfinite(SqlNode value) {
        return Syntax.equal(Syntax.function("abs", value), number(Double.POSITIVE_INFINITY));
    }

    static SqlNode overflow(DataType type) {
        return Functions.failure(ErrorCode.NUMERIC_OVERFLOW, type + " overflow");
    }

    /** Spark would round the number's text, and we round its product with a power of ten. */
    static SqlNode round(Expression.Call call, long digits, Terms terms) {
        if (digits > MAX_DIGITS
                || digits < -MAX_DIGITS
                || (digits != 0 && !call.name().equals("round"))) {
            throw Refusal.of(call.name() + " of " + call.type() + " to " + digits + " digits");
        }
        SqlNode value = Syntax.cast(terms.of(call.arguments().get(0)), DataType.DOUBLE);
        SqlNode factor = number(Math.pow(10, (double) Math.abs(digits)));
        SqlNode scaled = Syntax.form(digits < 0 ? "(? / ?)" : "(? * ?)", value, factor);
        SqlNode size =
                Syntax.form(call.name().equals("truncate") ? "floor(abs(?))" : "abs(" + call.name() + "(?))", scaled);
        // The sign comes last, so that a zero keeps it.
        SqlNode rounded = Syntax.form(digits < 0 ? "(signum(?) * ? * ?)" : "(signum(?) * ? / ?)", value, size, factor);
        return Syntax.cast(Syntax.choice(isBelow(scaled, WHOLE_NUMBERS), rounded, value), call.type());
    }

    /** Spark gives null for what is not positive. */
    static SqlNode logarithm(Expression.Call call, Terms terms) {
        if (call.arguments().size() != 1) {
            throw Functions.refusal(call);
        }
        SqlNode value = terms.compared(call.arguments().get(0));
        return Syntax.choice(
                List.of(Syntax.equal(value, number(0)), Syntax.form("(? < 0)", value)),
                List.of(number(Double.NEGATIVE_INFINITY), number(Double.NaN)),
                Syntax.function(call.name().equals("ln") ? "ln" : "log10", value));
    }

    /** A namesake that overflows if it is infinite although no argument is infinite or zero. */
    static SqlNode growing(Expression.Call call, Terms terms) {
        List<SqlNode> arguments = terms.of(call.arguments());
        SqlNode result = Syntax.function(call.name(), arguments);
        List<SqlNode> overflows = new ArrayList<>(List.of(isInfinite(result)));
        arguments.forEach(argument ->
                overflows.add(Syntax.form("(abs(?) NOT IN (0, ?))", argument, number(Double.POSITIVE_INFINITY))));
        return Syntax.choice(Syntax.and(overflows), overflow(call.type()), result);
    }

    /** A whole number, for a cast. Spark would take 2^63 for the greatest BIGINT. */
    static SqlNode whole(SqlNode value) {
        return Syntax.choice(
                Syntax.form("(abs(?) = ? AND ? > 0)", value, number(0x1p63), value),
                number(0x1p64),
                Syntax.function("round", value));
    }

    static SqlNode toReal(SqlNode value, boolean nullOnFailure) {
        SqlNode narrow = Syntax.cast(value, DataType.REAL);
        return Syntax.choice(
                Syntax.and(List.of(isInfinite(narrow), Syntax.not(isInfinite(value)))),
                nullOnFailure ? Syntax.NULL : overflow(DataType.REAL),
                narrow);
    }

    /**
     * We round a double's shortest text, which Java before 19 does not always find. That text reaches a half just if
     * the double reaches the one that is nearest to that half.
     */
    static SqlNode toDecimal(SqlNode value, DataType to, boolean nullOnFailure) {
        if (to.scale() > MAX_DIGITS) {
            throw Refusal.of("a cast from DOUBLE to " + to);
        }
        SqlNode size = Syntax.function("abs", value);
        SqlNode factor = number(Math.pow(10, to.scale()));
        SqlNode scaled = Syntax.form("(? * ?)", size, factor);
        SqlNode below = Syntax.function("floor", scaled);
        SqlNode units = Syntax.form(
                "(CAST(signum(?) AS INT) * (? + CAST(? >= (? + ?) / ? AS INT)))",
                value,
                below,
                size,
                below,
                number(0.5),
                factor);
        SqlNode unit =
                Literals.of(DataType.decimal(to.scale() + 1, to.scale()), BigDecimal.ONE.movePointLeft(to.scale()));
        SqlNode exact = Syntax.form("(CAST(? AS DECIMAL(15, 0)) * ?)", units, unit);
        double limit = BigDecimal.TEN.pow(to.precision() - to.scale()).doubleValue();
        return Syntax.choice(
                List.of(Syntax.isNull(value), isBelow(scaled, FEW_DIGITS), isBelow(value, limit)),
                List.of(
                        Syntax.NULL,
                        nullOnFailure ? Syntax.tryCast(exact, to) : Syntax.cast(exact, to),
                        Refusal.whenReached("a cast of a DOUBLE to " + to + " that gives more than 14 digits")),
                nullOnFailure ? Syntax.NULL : overflow(to));
    }

    private static SqlNode isBelow(SqlNode value, double size) {
        return Syntax.form("(abs(?) < ?)", value, number(size));
    }
}
