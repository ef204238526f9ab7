package io.lakehouse.spark.sql;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.function.DecimalRules;
import io.lakehouse.execution.function.OperatorNames;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlNode;

/** The operators on numbers. The session is in ANSI mode, and does not let Spark drop a decimal's digits. */
final class Arithmetic {
    /** Beyond this many digits either way, rounding an exact number gives nothing new. */
    private static final int MAX_DIGITS = DataType.MAX_PRECISION + 1;

    private Arithmetic() {}

    static SqlNode render(Expression.Call call, String operator, Terms terms) {
        if (!call.arguments().stream()
                .allMatch(argument -> argument.type().kind().isNumeric())) {
            return TimeArithmetic.operator(call, terms);
        }
        DataType type = call.type();
        if (call.arguments().size() == 1 || type.kind().isInteger()) {
            return Syntax.cast(plain(call, operator, terms), type);
        }
        return type.kind() == TypeKind.DECIMAL ? decimal(call, operator, terms) : floatingPoint(call, operator, terms);
    }

    private static SqlNode plain(Expression.Call call, String operator, Terms terms) {
        List<SqlNode> operands = terms.of(call.arguments());
        if (operands.size() == 1) {
            return Syntax.form("(" + operator + " ?)", operands.get(0));
        }
        boolean truncates =
                operator.equals(OperatorNames.DIVIDE) && call.type().kind().isInteger();
        return Syntax.form("(? " + (truncates ? "DIV" : operator) + " ?)", operands.get(0), operands.get(1));
    }

    private static SqlNode decimal(Expression.Call call, String operator, Terms terms) {
        DataType leftType = DecimalRules.asDecimal(call.arguments().get(0).type());
        DataType rightType = DecimalRules.asDecimal(call.arguments().get(1).type());
        SqlNode left = asDecimal(call.arguments().get(0), terms);
        SqlNode right = asDecimal(call.arguments().get(1), terms);
        if (operator.equals(OperatorNames.DIVIDE)) {
            return Decimals.divide(left, leftType, right, rightType, call.type());
        }
        if (operator.equals(OperatorNames.TIMES) && leftType.scale() + rightType.scale() > DataType.MAX_PRECISION) {
            throw Refusal.of("multiplying " + leftType + " by " + rightType);
        }
        return Syntax.cast(Syntax.form("(? " + operator + " ?)", left, right), call.type());
    }

    private static SqlNode asDecimal(Expression operand, Terms terms) {
        SqlNode value = terms.of(operand);
        return operand.type().kind().isInteger() ? Syntax.cast(value, DecimalRules.asDecimal(operand.type())) : value;
    }

    /** Spark gives infinity where we report an overflow. */
    private static SqlNode floatingPoint(Expression.Call call, String operator, Terms terms) {
        SqlNode result = Syntax.cast(plain(call, operator, terms), call.type());
        if (!terms.guardsOverflow()) {
            return result;
        }
        List<SqlNode> overflow =
                new ArrayList<>(List.of(Floats.isInfinite(terms.unguarded().of(call))));
        terms.unguarded().of(call.arguments()).forEach(operand -> overflow.add(Syntax.not(Floats.isInfinite(operand))));
        return Syntax.choice(Syntax.and(overflow), Floats.overflow(call.type()), result);
    }

    static SqlNode round(Expression.Call call, Terms terms) {
        Expression number = call.arguments().get(0);
        long digits = call.arguments().size() == 1 ? 0 : ((Number) terms.requireConstant(call, 1)).longValue();
        SqlNode places = Syntax.number(Math.max(-MAX_DIGITS, Math.min(MAX_DIGITS, digits)));
        if (number.type().kind().isFloatingPoint()) {
            return Floats.round(call, digits, terms);
        }
        SqlNode value = asDecimal(number, terms);
        SqlNode rounded = call.name().equals("truncate")
                ? Syntax.choice(
                        Syntax.form("(? < 0)", value),
                        Syntax.function("ceil", value, places),
                        Syntax.function("floor", value, places))
                : Syntax.function(call.name(), value, places);
        return Syntax.cast(rounded, call.type());
    }
}
