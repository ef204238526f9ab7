package io.lakehouse.spark.sql;

import static java.util.Map.entry;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.storage.type.DataType;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Map;
import org.apache.calcite.sql.SqlNode;

/** The functions that take dates and timestamps apart. */
final class Times {
    /** Spark's form of each function that gives a field, by all of the field's names. */
    static final Map<String, String> FIELDS = Map.ofEntries(
            entry("year", "year(?)"),
            entry("year_of_week", "extract(YEAROFWEEK FROM ?)"),
            entry("isoyear", "extract(YEAROFWEEK FROM ?)"),
            entry("quarter", "quarter(?)"),
            entry("month", "month(?)"),
            entry("week", "weekofyear(?)"),
            entry("day", "day(?)"),
            entry("day_of_year", "dayofyear(?)"),
            entry("doy", "dayofyear(?)"),
            entry("dayofweek", "dayofweek(?)"),
            entry("day_of_week", "(weekday(?) + 1)"),
            entry("dow", "(weekday(?) + 1)"),
            entry("isodow", "(weekday(?) + 1)"),
            entry("hour", "hour(?)"),
            entry("minute", "minute(?)"),
            entry("second", "second(?)"));

    /** The same for the functions of a date that give something other than a number. */
    static final Map<String, String> OF_DATES = Map.of(
            "dayname", "date_format(?, 'EEEE')",
            "monthname", "date_format(?, 'MMMM')",
            "last_day_of_month", "last_day(?)");

    private Times() {}

    static SqlNode field(Expression.Call call, String form, int argument, Terms terms) {
        SqlNode local = terms.clock().local(point(call, argument, terms), typeOf(call, argument));
        return Syntax.cast(Syntax.form(form, local), call.type());
    }

    static SqlNode part(Expression.Call call, Terms terms) {
        String field = terms.requireConstant(call, 0).toString().toLowerCase(Locale.ROOT);
        String form = FIELDS.get(field);
        if (form == null) {
            throw Refusal.of("the field '" + field + "' of a date or timestamp");
        }
        return field(call, form, 1, terms);
    }

    static SqlNode truncate(Expression.Call call, Terms terms) {
        Period unit = Period.of(call, terms);
        DataType type = typeOf(call, 1);
        SqlNode time = point(call, 1, terms);
        if (unit.isShorterThanDay()) {
            SqlNode local = Clock.micros(terms.clock().local(time, type));
            return Clock.fromMicros(
                    Syntax.form("(? - pmod(?, ?))", Clock.micros(time), local, Syntax.number(unit.micros)), type);
        }
        SqlNode day = terms.clock().convert(time, type, DataType.DATE);
        SqlNode first = unit == Period.DAY ? day : Syntax.function("trunc", day, Syntax.text(unit.name()));
        return terms.clock().convert(first, DataType.DATE, type);
    }

    static SqlNode atZone(Expression.Call call, Terms terms) {
        String zone = terms.requireConstant(call, 1).toString();
        if (!ZoneId.getAvailableZoneIds().contains(zone)) {
            throw Refusal.of("the zone '" + zone + "', which is not a name such as Europe/Paris");
        }
        return new Clock(ZoneId.of(zone)).convert(point(call, 0, terms), typeOf(call, 0), call.type());
    }

    /** An argument that must be a date or a timestamp. */
    static SqlNode point(Expression.Call call, int argument, Terms terms) {
        if (!Clock.handles(typeOf(call, argument))) {
            throw Functions.refusal(call);
        }
        return terms.of(call.arguments().get(argument));
    }

    static DataType typeOf(Expression.Call call, int argument) {
        return call.arguments().get(argument).type();
    }
}
