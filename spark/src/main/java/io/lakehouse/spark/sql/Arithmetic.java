package io.lakehouse.spark.sql;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.function.DecimalRules;
import io.lakehouse.execution.function.OperatorNames;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlNode;

/** The operators on numbers. The session is in ANSI mode, and does not let Spark drop a decimal's digits. */
final class Arithmetic {
    private Arithmetic() {}

    static SqlNode render(Expression.Call call, Terms terms) {
        if (!call.arguments().stream()
                .allMatch(argument -> argument.type().kind().isNumeric())) {
            return Times.arithmetic(call, terms);
        }
        DataType type = call.type();
        if (call.arguments().size() == 1 || type.kind().isInteger()) {
            return Syntax.cast(plain(call, terms), type);
        }
        return type.kind() == TypeKind.DECIMAL ? decimal(call, terms) : floatingPoint(call, terms);
    }

    private static SqlNode plain(Expression.Call call, Terms terms) {
        List<SqlNode> operands = terms.of(call.arguments());
        if (operands.size() == 1) {
            return Syntax.form("(" + call.name() + " ?)", operands.get(0));
        }
        boolean truncates =
                call.name().equals(OperatorNames.DIVIDE) && call.type().kind().isInteger();
        return Syntax.form("(? " + (truncates ? "DIV" : call.name()) + " ?)", operands.get(0), operands.get(1));
    }

    private static SqlNode decimal(Expression.Call call, Terms terms) {
        DataType leftType = DecimalRules.asDecimal(call.arguments().get(0).type());
        DataType rightType = DecimalRules.asDecimal(call.arguments().get(1).type());
        SqlNode left = asDecimal(call.arguments().get(0), terms);
        SqlNode right = asDecimal(call.arguments().get(1), terms);
        if (call.name().equals(OperatorNames.DIVIDE)) {
            return Decimals.divide(left, leftType, right, rightType, call.type());
        }
        if (call.name().equals(OperatorNames.TIMES) && leftType.scale() + rightType.scale() > DataType.MAX_PRECISION) {
            throw Refusal.of("multiplying " + leftType + " by " + rightType);
        }
        return Syntax.cast(Syntax.form("(? " + call.name() + " ?)", left, right), call.type());
    }

    private static SqlNode asDecimal(Expression operand, Terms terms) {
        SqlNode value = terms.of(operand);
        return operand.type().kind().isInteger() ? Syntax.cast(value, DecimalRules.asDecimal(operand.type())) : value;
    }

    /** Spark gives infinity where we report an overflow. */
    private static SqlNode floatingPoint(Expression.Call call, Terms terms) {
        SqlNode result = Syntax.cast(plain(call, terms), call.type());
        if (!terms.guardsOverflow()) {
            return result;
        }
        List<SqlNode> overflow =
                new ArrayList<>(List.of(isInfinite(terms.unguarded().of(call))));
        terms.unguarded().of(call.arguments()).forEach(operand -> overflow.add(Syntax.not(isInfinite(operand))));
        SqlNode failure = Functions.failure(ErrorCode.NUMERIC_OVERFLOW, call.type() + " overflow");
        return Syntax.choice(Syntax.and(overflow), failure, result);
    }

    private static SqlNode isInfinite(SqlNode value) {
        return Syntax.equal(Syntax.function("abs", value), Literals.of(DataType.DOUBLE, Double.POSITIVE_INFINITY));
    }

    /** Spark rounds a float by its shortest text, and we by its value. */
    static SqlNode round(Expression.Call call, Terms terms) {
        Expression number = call.arguments().get(0);
        long digits = call.arguments().size() == 1 ? 0 : ((Number) terms.requireConstant(call, 1)).longValue();
        if (number.type().kind().isFloatingPoint()) {
            throw Refusal.of(call.name() + " of " + number.type());
        }
        return Syntax.cast(Syntax.function(call.name(), asDecimal(number, terms), Syntax.number(digits)), call.type());
    }
}
