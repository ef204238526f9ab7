package io.lakehouse.spark.sql;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.function.OperatorNames;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.List;
import org.apache.calcite.sql.SqlNode;

/** Moves dates and timestamps, and counts between them. */
final class TimeArithmetic {
    private TimeArithmetic() {}

    static SqlNode operator(Expression.Call call, boolean subtracts, Terms terms) {
        int point = subtracts || Clock.handles(Times.typeOf(call, 0)) ? 0 : 1;
        SqlNode time = Times.point(call, point, terms);
        DataType type = Times.typeOf(call, point);
        Expression amount = call.arguments().get(1 - point);
        TypeKind kind = amount.type().kind();
        if (type.kind() == TypeKind.DATE && kind == TypeKind.DATE) {
            return Syntax.cast(Syntax.function("datediff", time, terms.of(amount)), call.type());
        }
        if (type.kind() == TypeKind.DATE && kind.isInteger()) {
            return plusDays(time, subtracts ? Syntax.form("(- ?)", terms.of(amount)) : terms.of(amount));
        }
        if (!kind.isInterval()) {
            throw Functions.refusal(call);
        }
        long size = ((Number) terms.requireConstant(call, 1 - point)).longValue();
        SqlNode count = Syntax.number(subtracts ? Math.negateExact(size) : size);
        return kind == TypeKind.INTERVAL_YEAR_MONTH
                ? terms.clock().move(time, type, local -> plusMonths(local, count))
                : plusMicros(time, type, count);
    }

    /** Takes an operator whose operands are not all numbers. */
    static SqlNode operator(Expression.Call call, Terms terms) {
        boolean subtracts = call.name().equals(OperatorNames.MINUS);
        if (call.arguments().size() != 2 || (!subtracts && !call.name().equals(OperatorNames.PLUS))) {
            throw Functions.refusal(call);
        }
        return operator(call, subtracts, terms);
    }

    static SqlNode add(Expression.Call call, Terms terms) {
        if (call.arguments().size() == 2) {
            return operator(call, /* subtracts= */ false, terms);
        }
        Period unit = Period.of(call, terms);
        SqlNode time = Times.point(call, 2, terms);
        DataType type = call.type();
        SqlNode count = Syntax.form(
                "(? * ?)", terms.of(call.arguments().get(1)), Syntax.number(Math.max(unit.micros, unit.months)));
        if (unit.isShorterThanDay()) {
            return plusMicros(time, type, count);
        }
        DataType localType = type.kind().isZoned() ? DataType.TIMESTAMP : type;
        return terms.clock()
                .move(
                        time,
                        type,
                        local -> unit.months > 0 ? plusMonths(local, count) : plusMicros(local, localType, count));
    }

    static SqlNode addMonths(Expression.Call call, Terms terms) {
        SqlNode count = terms.of(call.arguments().get(1));
        return terms.clock().move(Times.point(call, 0, terms), call.type(), local -> plusMonths(local, count));
    }

    static SqlNode difference(Expression.Call call, Terms terms) {
        if (call.arguments().size() == 2) {
            return operator(call, /* subtracts= */ true, terms);
        }
        Period unit = Period.of(call, terms);
        SqlNode from = Times.point(call, 1, terms);
        SqlNode to = Times.point(call, 2, terms);
        if (!unit.isShorterThanDay()) {
            from = terms.clock().local(from, Times.typeOf(call, 1));
            to = terms.clock().local(to, Times.typeOf(call, 2));
        }
        if (unit.months == 0) {
            return Syntax.form("((? - ?) DIV ?)", Clock.micros(to), Clock.micros(from), Syntax.number(unit.micros));
        }
        SqlNode months = Syntax.choice(
                List.of(Syntax.form("(? <= ?)", from, to)),
                List.of(wholeMonths(from, to)),
                Syntax.form("(- ?)", wholeMonths(to, from)));
        return Syntax.form("(? DIV ?)", months, Syntax.number(unit.months));
    }

    private static SqlNode wholeMonths(SqlNode earlier, SqlNode later) {
        SqlNode started =
                Syntax.form("((year(?) - year(?)) * 12 + month(?) - month(?))", later, earlier, later, earlier);
        return Syntax.form("(? - CAST(? > ? AS INT))", started, plusMonths(earlier, started), later);
    }

    private static SqlNode plusDays(SqlNode date, SqlNode days) {
        SqlNode sum = Syntax.form("(unix_date(?) + ?)", date, days);
        return Syntax.function("date_from_unix_date", Syntax.cast(sum, DataType.INTEGER));
    }

    private static SqlNode plusMonths(SqlNode local, SqlNode months) {
        return Syntax.form("(? + make_ym_interval(0, ?))", local, Syntax.cast(months, DataType.INTEGER));
    }

    private static SqlNode plusMicros(SqlNode time, DataType type, SqlNode micros) {
        return Clock.fromMicros(Syntax.form("(? + ?)", Clock.micros(time), micros), type);
    }
}
