package io.lakehouse.execution.function.temporal;

import static io.lakehouse.storage.type.DataType.BIGINT;
import static io.lakehouse.storage.type.DataType.DATE;
import static io.lakehouse.storage.type.DataType.DOUBLE;
import static io.lakehouse.storage.type.DataType.TIMESTAMP;
import static io.lakehouse.storage.type.DataType.VARCHAR;

import io.lakehouse.execution.function.Arguments;
import io.lakehouse.execution.function.Binding;
import io.lakehouse.execution.function.Determinism;
import io.lakehouse.execution.function.FunctionCategory;
import io.lakehouse.execution.function.FunctionDefinition;
import io.lakehouse.execution.function.Resolver;
import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.execution.function.arithmetic.ExactArithmetic;
import io.lakehouse.execution.function.kernel.Forms;
import io.lakehouse.execution.function.kernel.Kernel;
import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.execution.function.kernel.Row;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.TextStyle;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions that take dates and times apart, move them, and count between them. */
public final class CalendarFunctions {
    private static final double DAYS_PER_LONGEST_MONTH = 31;

    private CalendarFunctions() {}

    public static List<FunctionDefinition> all() {
        return Stream.of(fields(), arithmetic())
                .flatMap(List::stream)
                .map(FunctionDefinition.Builder::build)
                .toList();
    }

    static FunctionDefinition.Builder function(String name, String parameters, String description) {
        return FunctionDefinition.scalar(name, FunctionCategory.DATE_TIME).describe(parameters, description);
    }

    private static List<FunctionDefinition.Builder> fields() {
        return List.of(
                function(
                                "date_part",
                                "field, x",
                                "One field; also `extract(field FROM x)`. Fields: `millennium`, `century`, `decade`, `year`, `isoyear`, `quarter`, `month`, `week`, `day`, `doy`, `dow` or `isodow` (Sunday is 7), `hour`, `minute`, `second` (whole), `millisecond`, `microsecond`, `nanosecond` (these three within the minute), `timezone`, `timezone_hour`, `timezone_minute` and `epoch` (seconds, as DOUBLE).")
                        .aliases("datepart")
                        .resolver(CalendarFunctions::bindPart),
                field("year", DateField.YEAR, "The year.").jdbc("YEAR"),
                field("quarter", DateField.QUARTER, "The quarter, 1 to 4.").jdbc("QUARTER"),
                field("month", DateField.MONTH, "The month, 1 to 12.").jdbc("MONTH"),
                field("week", DateField.WEEK, "The ISO week, 1 to 53.")
                        .aliases("week_of_year", "weekofyear")
                        .jdbc("WEEK"),
                field("year_of_week", DateField.ISOYEAR, "The year of the ISO week.")
                        .aliases("yow", "isoyear"),
                field("day", DateField.DAY, "The day of the month.")
                        .aliases("day_of_month", "dayofmonth")
                        .jdbc("DAYOFMONTH"),
                field("day_of_year", DateField.DOY, "The day of the year, from 1.")
                        .aliases("doy", "dayofyear")
                        .jdbc("DAYOFYEAR"),
                field("day_of_week", DateField.ISODOW, "From 1 for Monday to 7 for Sunday.")
                        .aliases("dow", "isodow"),
                field("dayofweek", DateField.DAYOFWEEK, "From 1 for Sunday to 7 for Saturday.")
                        .jdbc("DAYOFWEEK"),
                field("hour", DateField.HOUR, "The hour, 0 to 23.").jdbc("HOUR"),
                field("minute", DateField.MINUTE, "The minute of the hour.").jdbc("MINUTE"),
                field("second", DateField.SECOND, "The whole second of the minute.")
                        .jdbc("SECOND"),
                field("millisecond", DateField.MILLISECOND_OF_SECOND, "The millisecond of the second."),
                field(
                        "timezone_hour",
                        DateField.TIMEZONE_HOUR,
                        "The hours of the session zone's offset at that instant."),
                field(
                        "timezone_minute",
                        DateField.TIMEZONE_MINUTE,
                        "The minutes of the session zone's offset at that instant."),
                function("dayname", "date", "The English name of the weekday.")
                        .jdbc("DAYNAME")
                        .resolver(ofDate(
                                VARCHAR, date -> date.getDayOfWeek().getDisplayName(TextStyle.FULL, Locale.ENGLISH))),
                function("monthname", "date", "The English name of the month.")
                        .jdbc("MONTHNAME")
                        .resolver(ofDate(
                                VARCHAR, date -> date.getMonth().getDisplayName(TextStyle.FULL, Locale.ENGLISH))),
                function("last_day_of_month", "date", "The last day of its month.")
                        .aliases("last_day")
                        .resolver(ofDate(
                                DATE,
                                date -> Math.toIntExact(date.withDayOfMonth(date.lengthOfMonth())
                                        .toEpochDay()))));
    }

    private static List<FunctionDefinition.Builder> arithmetic() {
        return List.of(
                function(
                                "date_trunc",
                                "unit, x",
                                "The start of the unit that holds `x`. Units run from `nanosecond` to `millennium`; a `week` starts on Monday.")
                        .aliases("datetrunc")
                        .resolver(arguments -> bindRounding(arguments, TemporalKernels::truncate)),
                function(
                                "date_bin",
                                "stride, x, origin",
                                "The last time at or before `x` that is a whole number of strides from the origin.")
                        .resolver(CalendarFunctions::bindBin),
                function("date_ceil", "unit, x", "The first start of a unit at or after `x`.")
                        .resolver(arguments -> bindRounding(arguments, TemporalKernels::ceiling)),
                function(
                                "date_add",
                                "unit, count, x",
                                "Adds units; days and longer keep the wall-clock time. `date_add(x, amount)` is `x + amount`.")
                        .aliases("dateadd", "timestampadd")
                        .jdbc("TIMESTAMPADD")
                        .resolver(CalendarFunctions::bindAdd)
                        .resolver(TemporalOperators::plus),
                function("date_sub", "x, amount", "`x - amount`, for days or an interval.")
                        .resolver(TemporalOperators::minus),
                function(
                                "date_diff",
                                "unit, from, to",
                                "The whole units that have passed. `datediff(to, from)` counts days between dates.")
                        .aliases("datediff", "timestampdiff")
                        .jdbc("TIMESTAMPDIFF")
                        .resolver(CalendarFunctions::bindDifference),
                function("add_months", "x, count", "The same day of another month, or its last day if it is shorter.")
                        .resolver(CalendarFunctions::bindAddMonths),
                function(
                                "age",
                                "[to,] from",
                                "The whole years and months between two dates or timestamps, or since one until today. The days left over are dropped.")
                        .determinism(Determinism.PER_STATEMENT)
                        .resolver(arguments -> (arguments.count() == 1 || arguments.count() == 2)
                                        && arguments.types().stream().allMatch(CalendarFunctions::hasDate)
                                ? Forms.allAs(
                                        TIMESTAMP,
                                        arguments,
                                        DataType.INTERVAL_YEAR_MONTH,
                                        Kernels.perRow(CalendarFunctions::age))
                                : null),
                function(
                                "months_between",
                                "to, from",
                                "Months, with the days left over as 31sts; whole if both are the same, or the last, day of a month.")
                        .resolver(arguments -> arguments.count() == 2
                                        && arguments.types().stream().allMatch(CalendarFunctions::hasDate)
                                ? Forms.allAs(
                                        TIMESTAMP, arguments, DOUBLE, Kernels.perRow(CalendarFunctions::monthsBetween))
                                : null));
    }

    static boolean hasDate(DataType type) {
        return TemporalKernels.pointInTime(type) != null && type.kind() != TypeKind.TIME;
    }

    private static @Nullable DataType withFields(DataType type) {
        return type.kind().isInterval() ? type : TemporalKernels.pointInTime(type);
    }

    private static FunctionDefinition.Builder field(String name, DateField field, String description) {
        Kernel kernel = call -> TemporalKernels.extract(call, field, 0);
        return function(name, "x", description).resolver(arguments -> {
            DataType type = arguments.count() == 1 ? withFields(arguments.type(0)) : null;
            return type == null || !field.appliesTo(type.kind()) ? null : new Binding(List.of(type), BIGINT, kernel);
        });
    }

    private static Resolver ofDate(DataType resultType, Function<LocalDate, Object> function) {
        Kernel kernel = Kernels.perRow(row -> function.apply(LocalDate.ofEpochDay(row.integer(0))));
        return arguments -> arguments.count() == 1 && hasDate(arguments.type(0))
                ? new Binding(List.of(DATE), resultType, kernel)
                : null;
    }

    private static boolean startsWithUnit(Arguments arguments, int count) {
        return arguments.count() == count && TypeRules.canCoerce(arguments.type(0), VARCHAR);
    }

    private static @Nullable Binding bindPart(Arguments arguments) {
        DataType type = startsWithUnit(arguments, 2) ? withFields(arguments.type(1)) : null;
        if (type == null) {
            return null;
        }
        if (arguments.constant(0) instanceof String name && !TemporalKernels.isEpoch(name)) {
            DateField field = DateField.named(name);
            return new Binding(
                    List.of(VARCHAR, type), BIGINT, (Kernel) call -> TemporalKernels.extract(call, field, 1));
        }
        return new Binding(List.of(VARCHAR, type), DOUBLE, Kernels.perRow(TemporalKernels::extractAny));
    }

    private static @Nullable Binding bindRounding(Arguments arguments, Kernel kernel) {
        DataType type = startsWithUnit(arguments, 2) ? TemporalKernels.pointInTime(arguments.type(1)) : null;
        return type == null ? null : new Binding(List.of(VARCHAR, type), type, kernel);
    }

    /** A date stays one only if the unit is known to be a day or longer. */
    private static @Nullable DataType typeForUnit(Arguments arguments, DataType type) {
        boolean wholeDays = arguments.constant(0) instanceof String unit
                && !CalendarUnit.named(unit).isShorterThanDay();
        return type.kind() == TypeKind.DATE && !wholeDays ? TIMESTAMP : TemporalKernels.pointInTime(type);
    }

    private static @Nullable Binding bindAdd(Arguments arguments) {
        DataType type = startsWithUnit(arguments, 3) ? typeForUnit(arguments, arguments.type(2)) : null;
        return type == null || !TypeRules.canCoerce(arguments.type(1), BIGINT)
                ? null
                : new Binding(List.of(VARCHAR, BIGINT, type), type, (Kernel) TemporalKernels::addUnits);
    }

    private static @Nullable Binding bindDifference(Arguments arguments) {
        if (arguments.count() == 2 && arguments.types().stream().allMatch(CalendarFunctions::hasDate)) {
            return Forms.allAs(DATE, arguments, BIGINT, ExactArithmetic.SUBTRACT);
        }
        if (!startsWithUnit(arguments, 3)) {
            return null;
        }
        DataType from = typeForUnit(arguments, arguments.type(1));
        DataType to = typeForUnit(arguments, arguments.type(2));
        return from == null || to == null
                ? null
                : TypeRules.commonSupertype(from, to)
                        .map(type ->
                                new Binding(List.of(VARCHAR, type, type), BIGINT, (Kernel) TemporalKernels::difference))
                        .orElse(null);
    }

    private static @Nullable Binding bindAddMonths(Arguments arguments) {
        if (arguments.count() != 2 || !hasDate(arguments.type(0)) || !TypeRules.canCoerce(arguments.type(1), BIGINT)) {
            return null;
        }
        DataType type = TypeRules.isDateOrTimestamp(arguments.kind(0)) ? arguments.type(0) : DATE;
        return new Binding(
                List.of(type, BIGINT), type, (Kernel) call -> TemporalKernels.add(call, CalendarUnit.MONTH, 0, 1));
    }

    private static int age(Row row) {
        LocalDateTime from = localTime(row.integer(row.count() - 1));
        LocalDateTime to = row.count() == 2
                ? localTime(row.integer(0))
                : LocalDate.ofInstant(row.call().context().startTime(), row.zone())
                        .atStartOfDay();
        return Math.toIntExact(ChronoUnit.MONTHS.between(from, to));
    }

    private static LocalDateTime localTime(long micros) {
        return LocalDateTime.ofInstant(Instant.EPOCH.plus(micros, ChronoUnit.MICROS), ZoneOffset.UTC);
    }

    private static double monthsBetween(Row row) {
        WallClock to = new WallClock(TypeKind.TIMESTAMP, row.zone()).set(row.integer(0));
        WallClock from = new WallClock(TypeKind.TIMESTAMP, row.zone()).set(row.integer(1));
        double months = (double) (Gregorian.monthIndex(to.day()) - Gregorian.monthIndex(from.day()));
        double days = (double) (Gregorian.dayOfMonth(to.day()) - Gregorian.dayOfMonth(from.day()));
        if (days == 0 || (Gregorian.dayOfMonth(to.day() + 1) == 1 && Gregorian.dayOfMonth(from.day() + 1) == 1)) {
            return months;
        }
        return months
                + (days + (double) (to.nanoOfDay() - from.nanoOfDay()) / (double) WallClock.NANOS_PER_DAY)
                        / DAYS_PER_LONGEST_MONTH;
    }

    private static @Nullable Binding bindBin(Arguments arguments) {
        if (arguments.count() != 3 || !hasDate(arguments.type(1)) || !hasDate(arguments.type(2))) {
            return null;
        }
        boolean isStride = arguments.kind(0) == TypeKind.VARCHAR
                || TypeRules.canCoerce(arguments.type(0), DataType.INTERVAL_DAY_TIME);
        DataType type =
                arguments.kind(1).isZoned() || arguments.kind(2).isZoned() ? DataType.TIMESTAMP_TZ : DataType.TIMESTAMP;
        return isStride
                ? new Binding(
                        List.of(DataType.INTERVAL_DAY_TIME, type, type), type, Kernels.perRow(CalendarFunctions::bin))
                : null;
    }

    private static Object bin(Row row) {
        if (row.integer(0) <= 0) {
            throw Kernels.invalid("The stride of date_bin must be positive");
        }
        long sinceOrigin = Math.subtractExact(row.integer(1), row.integer(2));
        return Math.subtractExact(row.integer(1), Math.floorMod(sinceOrigin, row.integer(0)));
    }
}
