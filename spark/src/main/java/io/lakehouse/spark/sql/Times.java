package io.lakehouse.spark.sql;

import static java.util.Objects.requireNonNull;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.function.OperatorNames;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;

/** Functions of dates and timestamps. Spark's session has our time zone. */
final class Times {
    /** Spark's function for each field that it numbers as we do. */
    static final Map<String, String> FIELDS = Map.of(
            "year", "year",
            "quarter", "quarter",
            "month", "month",
            "week", "weekofyear",
            "day", "day",
            "day_of_year", "dayofyear",
            "dayofweek", "dayofweek",
            "hour", "hour",
            "minute", "minute",
            "second", "second");

    private static final Set<String> PARTS = Set.of("year", "quarter", "month", "week", "day", "hour", "minute");
    private static final Set<String> CALENDAR_UNITS = Set.of("year", "quarter", "month", "week");
    private static final Set<TypeKind> POINTS = Set.of(TypeKind.DATE, TypeKind.TIMESTAMP, TypeKind.TIMESTAMP_TZ);

    private Times() {}

    static SqlNode field(Expression.Call call, Terms terms) {
        return field(call, call.name(), call.arguments().get(0), terms);
    }

    static SqlNode part(Expression.Call call, Terms terms) {
        String field = terms.requireConstant(call, 0).toString().toLowerCase(Locale.ROOT);
        if (!PARTS.contains(field)) {
            throw Refusal.of("the field '" + field + "' of a date or timestamp");
        }
        return field(call, field, call.arguments().get(1), terms);
    }

    private static SqlNode field(Expression.Call call, String field, Expression time, Terms terms) {
        requirePoint(call, time);
        // Spark would read a date as the session's midnight, which a change of the clocks may skip.
        SqlNode value = time.type().kind() == TypeKind.DATE
                        && Set.of("hour", "minute", "second").contains(field)
                ? Syntax.cast(terms.of(time), DataType.TIMESTAMP)
                : terms.of(time);
        return Syntax.cast(Syntax.function(requireNonNull(FIELDS.get(field)), value), call.type());
    }

    static SqlNode truncate(Expression.Call call, Terms terms) {
        String unit = terms.requireConstant(call, 0).toString().toLowerCase(Locale.ROOT);
        Expression time = call.arguments().get(1);
        requirePoint(call, time);
        if (!unit.equals("day") && !CALENDAR_UNITS.contains(unit)) {
            throw Refusal.of("date_trunc to the unit '" + unit + "'");
        }
        SqlNode day = Syntax.cast(terms.of(time), DataType.DATE);
        return Syntax.cast(unit.equals("day") ? day : Syntax.function("trunc", day, Syntax.text(unit)), call.type());
    }

    static SqlNode arithmetic(Expression.Call call, Terms terms) {
        Expression time = call.arguments().get(0);
        boolean subtracts = call.name().equals(OperatorNames.MINUS);
        if (call.arguments().size() != 2 || (!subtracts && !call.name().equals(OperatorNames.PLUS))) {
            throw Functions.refusal(call);
        }
        requirePoint(call, time);
        Expression amount = call.arguments().get(1);
        boolean isDate = time.type().kind() == TypeKind.DATE;
        if (isDate && amount.type().kind() == TypeKind.DATE) {
            return Syntax.cast(Syntax.function("datediff", terms.of(call.arguments())), call.type());
        }
        if (isDate && amount.type().kind().isInteger()) {
            SqlNode days = Syntax.form("(unix_date(?) " + call.name() + " ?)", terms.of(time), terms.of(amount));
            return Syntax.function("date_from_unix_date", Syntax.cast(days, DataType.INTEGER));
        }
        if (!amount.type().kind().isInterval()) {
            throw Functions.refusal(call);
        }
        long count = ((Number) terms.requireConstant(call, 1)).longValue();
        SqlNode moved = add(terms.of(time), time.type(), subtracts ? Math.negateExact(count) : count, amount.type());
        return Syntax.cast(moved, call.type());
    }

    /** Spark adds days to an instant by the wall clock, and our day is always 24 hours. */
    private static SqlNode add(SqlNode time, DataType type, long count, DataType interval) {
        if (interval.kind() == TypeKind.INTERVAL_YEAR_MONTH) {
            return Syntax.form("(? + make_ym_interval(0, ?))", time, Syntax.number(count));
        }
        return type.kind() == TypeKind.TIMESTAMP_TZ
                ? Syntax.form("timestamp_micros(unix_micros(?) + ?)", time, Syntax.number(count))
                : Syntax.form("(? + ?)", Syntax.cast(time, DataType.TIMESTAMP), Literals.micros(count));
    }

    private static void requirePoint(Expression.Call call, Expression time) {
        if (!POINTS.contains(time.type().kind())) {
            throw Functions.refusal(call);
        }
    }
}
