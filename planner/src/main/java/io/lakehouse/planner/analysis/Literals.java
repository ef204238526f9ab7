package io.lakehouse.planner.analysis;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.planner.syntax.Places;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.type.DataType;
import java.math.BigDecimal;
import java.util.OptionalInt;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;

/** The types and values of Calcite's literals. */
final class Literals {
    private Literals() {}

    static Expression.Literal of(SqlLiteral literal) {
        return switch (literal.getTypeName()) {
            case NULL -> new Expression.Literal(DataType.NULL, null);
            case BOOLEAN -> new Expression.Literal(DataType.BOOLEAN, literal.getValue());
            case CHAR -> new Expression.Literal(DataType.VARCHAR, literal.getValueAs(String.class));
            case DECIMAL -> number(literal.getValueAs(BigDecimal.class));
            default -> throw Places.error(ErrorCode.UNSUPPORTED, literal, "This kind of literal is not supported");
        };
    }

    /** The number of a GROUP BY or ORDER BY item that is one, which then means a column of the select list. */
    static OptionalInt ordinal(SqlNode node, int columnCount, String clause) {
        if (!(node instanceof SqlNumericLiteral literal)) {
            return OptionalInt.empty();
        }
        if (of(literal).value() instanceof Integer position && position >= 1 && position <= columnCount) {
            return OptionalInt.of(position - 1);
        }
        throw Places.error(
                ErrorCode.INVALID_STATEMENT,
                node,
                clause + " position " + literal.toValue() + " is not in the select list, which has " + columnCount
                        + (columnCount == 1 ? " column" : " columns"));
    }

    /** The narrowest of INTEGER, BIGINT and DECIMAL that holds the number. */
    private static Expression.Literal number(BigDecimal value) {
        int bits = value.unscaledValue().bitLength();
        if (value.scale() == 0 && bits < Integer.SIZE) {
            return new Expression.Literal(DataType.INTEGER, value.intValueExact());
        }
        if (value.scale() == 0 && bits < Long.SIZE) {
            return new Expression.Literal(DataType.BIGINT, value.longValueExact());
        }
        // The zero before the point of 0.5 counts as a digit, if there is room for it.
        int precision = Math.min(DataType.MAX_PRECISION, Math.max(value.precision(), value.scale() + 1));
        return new Expression.Literal(DataType.decimal(precision, value.scale()), value);
    }
}
