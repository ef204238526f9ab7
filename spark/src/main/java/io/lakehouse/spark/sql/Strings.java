package io.lakehouse.spark.sql;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.storage.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlNode;

/** The functions of text whose namesakes in Spark need help. */
final class Strings {
    private Strings() {}

    /** Spark always has an escape character, by default the backslash. */
    static SqlNode like(Expression.Call call, Terms terms) {
        List<SqlNode> operands = terms.of(call.arguments());
        if (operands.size() == 2) {
            SqlNode pattern = Syntax.function("replace", operands.get(1), Syntax.text("\\"), Syntax.text("\\\\"));
            return Syntax.form("(? LIKE ?)", operands.get(0), pattern);
        }
        SqlNode escape = Syntax.text(terms.requireConstant(call, 2).toString());
        return Syntax.form("(? LIKE ? ESCAPE ?)", operands.get(0), operands.get(1), escape);
    }

    /** The two agree on positions from 1 and on lengths from 0. */
    static SqlNode substring(Expression.Call call, Terms terms) {
        List<SqlNode> operands =
                new ArrayList<>(List.of(terms.of(call.arguments().get(0))));
        for (int argument = 1; argument < call.arguments().size(); argument++) {
            long value = ((Number) terms.requireConstant(call, argument)).longValue();
            if (value < (argument == 1 ? 1 : 0) || value > Integer.MAX_VALUE) {
                throw Refusal.of("substring with the argument " + value);
            }
            operands.add(Syntax.number(value));
        }
        return Syntax.function("substring", operands);
    }

    /** We map each character by itself. Spark looks around a sigma, and makes two characters of a dotted I. */
    static SqlNode lower(Expression.Call call, Terms terms) {
        SqlNode text = terms.of(call.arguments().get(0));
        return Syntax.function("lower", Syntax.function("translate", text, Syntax.text("Σİ"), Syntax.text("σi")));
    }

    /** Spark makes several characters of some, such as ß, which cannot be undone. */
    static SqlNode upper(Expression.Call call, Terms terms) {
        SqlNode text = terms.of(call.arguments().get(0));
        SqlNode upper = Syntax.function("upper", text);
        SqlNode failure = Functions.failure(
                ErrorCode.UNSUPPORTED,
                "upper would give another answer on Spark for a character such as ß. RESET engine");
        return Syntax.choice(Syntax.form("(length(?) <> length(?))", upper, text), failure, upper);
    }
}
