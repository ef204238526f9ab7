package io.lakehouse.execution.function.temporal;

import static io.lakehouse.execution.function.temporal.CalendarFunctions.function;
import static io.lakehouse.storage.type.DataType.BIGINT;
import static io.lakehouse.storage.type.DataType.DATE;
import static io.lakehouse.storage.type.DataType.DOUBLE;
import static io.lakehouse.storage.type.DataType.INTERVAL_DAY_TIME;
import static io.lakehouse.storage.type.DataType.TIME;
import static io.lakehouse.storage.type.DataType.TIMESTAMP;
import static io.lakehouse.storage.type.DataType.TIMESTAMP_TZ;
import static io.lakehouse.storage.type.DataType.VARCHAR;

import io.lakehouse.execution.function.Arguments;
import io.lakehouse.execution.function.Binding;
import io.lakehouse.execution.function.Determinism;
import io.lakehouse.execution.function.FunctionDefinition;
import io.lakehouse.execution.function.Resolver;
import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.execution.function.cast.ValueCast;
import io.lakehouse.execution.function.kernel.ExactNumbers;
import io.lakehouse.execution.function.kernel.Forms;
import io.lakehouse.execution.function.kernel.Kernel;
import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.execution.function.kernel.Row;
import io.lakehouse.storage.error.Suggestions;
import io.lakehouse.storage.text.NumberText;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Timestamps;
import io.lakehouse.storage.type.TypeKind;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions that read the clock, change zones, and make times from numbers or numbers from times. */
public final class ClockFunctions {
    private static final int MICRO_DIGITS = 6;
    private static final int MILLI_DIGITS = 3;

    private ClockFunctions() {}

    public static List<FunctionDefinition> all() {
        return Stream.of(present(), zones(), epochs(), constructors())
                .flatMap(List::stream)
                .map(FunctionDefinition.Builder::build)
                .toList();
    }

    private static List<FunctionDefinition.Builder> present() {
        return List.of(
                present("now", TIMESTAMP_TZ, "The instant at which the statement started.")
                        .aliases("current_timestamp", "transaction_timestamp", "statement_timestamp")
                        .jdbc("NOW", "CURRENT_TIMESTAMP"),
                present("current_date", DATE, "That instant's date in the session's zone.")
                        .aliases("curdate", "today")
                        .jdbc("CURDATE", "CURRENT_DATE"),
                present("localtime", TIME, "That instant's time of day in the session's zone.")
                        .aliases("current_time", "curtime")
                        .jdbc("CURTIME", "CURRENT_TIME"),
                present("localtimestamp", TIMESTAMP, "That instant on the wall clock of the session's zone."),
                function("current_timezone", "", "The session's zone.")
                        .determinism(Determinism.PER_STATEMENT)
                        .form(
                                List.of(),
                                VARCHAR,
                                Kernels.perRow(row -> row.zone().getId())));
    }

    /** The optional argument is the number of fraction digits to keep. */
    private static FunctionDefinition.Builder present(String name, DataType type, String description) {
        Kernel kernel = Kernels.perRow(row -> {
            long micros = Timestamps.fromInstant(
                    TypeKind.TIMESTAMP_TZ, row.call().context().startTime());
            int digits = (int) Math.max(0, Math.min(MICRO_DIGITS, row.integerOr(0, MICRO_DIGITS)));
            long kept = micros - Math.floorMod(micros, ExactNumbers.powerOfTen(MICRO_DIGITS - digits));
            return ValueCast.cast(TIMESTAMP_TZ, type, kept, row.zone());
        });
        return function(name, "", description)
                .determinism(Determinism.PER_STATEMENT)
                .neverFails()
                .resolver(Forms.optional(0, List.of(BIGINT), type, kernel));
    }

    private static List<FunctionDefinition.Builder> zones() {
        return List.of(
                function(
                                "at_timezone",
                                "x, zone",
                                "Also `x AT TIME ZONE zone`. An instant gives that zone's wall-clock time, and a wall-clock time in that zone gives its instant.")
                        .aliases("with_timezone")
                        .resolver(arguments -> bindZoneChange(arguments, 0)),
                function("timezone", "zone, x", "`x AT TIME ZONE zone`.")
                        .resolver(arguments -> bindZoneChange(arguments, 1)),
                function(
                                "from_utc_timestamp",
                                "timestamp, zone",
                                "A wall-clock time in UTC as the zone's wall-clock time.")
                        .form(
                                List.of(TIMESTAMP, VARCHAR),
                                TIMESTAMP,
                                Kernels.perRow(
                                        row -> toWallClock(TypeKind.TIMESTAMP_TZ, row.integer(0), zone(row, 1)))),
                function(
                                "to_utc_timestamp",
                                "timestamp, zone",
                                "A wall-clock time in the zone as UTC's wall-clock time.")
                        .form(
                                List.of(TIMESTAMP, VARCHAR),
                                TIMESTAMP,
                                Kernels.perRow(row -> toInstant(TypeKind.TIMESTAMP_TZ, row.integer(0), zone(row, 1)))));
    }

    private static @Nullable Binding bindZoneChange(Arguments arguments, int point) {
        if (arguments.count() != 2
                || !CalendarFunctions.hasDate(arguments.type(point))
                || !TypeRules.canCoerce(arguments.type(1 - point), VARCHAR)) {
            return null;
        }
        boolean zoned = arguments.kind(point).isZoned();
        DataType instant = arguments.kind(point).isNanosecond() ? DataType.TIMESTAMP_TZ_NANOS : TIMESTAMP_TZ;
        DataType local = arguments.kind(point).isNanosecond() ? DataType.TIMESTAMP_NANOS : TIMESTAMP;
        DataType input = zoned ? instant : local;
        Kernel kernel = Kernels.perRow(row -> zoned
                ? toWallClock(instant.kind(), row.integer(point), zone(row, 1 - point))
                : toInstant(instant.kind(), row.integer(point), zone(row, 1 - point)));
        return new Binding(
                point == 0 ? List.of(input, VARCHAR) : List.of(VARCHAR, input), zoned ? local : instant, kernel);
    }

    private static long toWallClock(TypeKind instantKind, long instant, ZoneId zone) {
        return Timestamps.fromDateTime(instantKind, Timestamps.toDateTime(instantKind, instant, zone), ZoneOffset.UTC);
    }

    private static long toInstant(TypeKind instantKind, long wallClock, ZoneId zone) {
        return Timestamps.fromDateTime(
                instantKind, Timestamps.toDateTime(instantKind, wallClock, ZoneOffset.UTC), zone);
    }

    private static ZoneId zone(Row row, int index) {
        return row.prepared(index, ZoneId.class, name -> {
            try {
                return ZoneId.of(name.equalsIgnoreCase("utc") ? "UTC" : name);
            } catch (DateTimeException e) {
                throw Kernels.invalid("Unknown time zone '" + Kernels.abbreviate(name) + "'."
                        + Suggestions.didYouMean(name, new TreeSet<>(ZoneId.getAvailableZoneIds())));
            }
        });
    }

    private static List<FunctionDefinition.Builder> epochs() {
        return List.of(
                function(
                                "from_unixtime",
                                "seconds [, zone]",
                                "The instant that many seconds after 1970-01-01 00:00 UTC, or its wall-clock time in the zone.")
                        .aliases("timestamp_seconds")
                        .form(
                                List.of(DOUBLE, VARCHAR),
                                TIMESTAMP,
                                Kernels.perRow(row ->
                                        toWallClock(TypeKind.TIMESTAMP_TZ, secondsToMicros(row.real(0)), zone(row, 1))))
                        .form(List.of(DOUBLE), TIMESTAMP_TZ, Kernels.perRow(ClockFunctions::fromSeconds)),
                function("timestamp_millis", "milliseconds", "As `from_unixtime`, in milliseconds.")
                        .form(
                                List.of(BIGINT),
                                TIMESTAMP_TZ,
                                Kernels.perRow(row -> Math.multiplyExact(row.integer(0), Timestamps.MICROS_PER_MILLI))),
                function("timestamp_micros", "microseconds", "As `from_unixtime`, in microseconds.")
                        .form(List.of(BIGINT), TIMESTAMP_TZ, Kernels.RELABEL),
                function(
                                "to_unixtime",
                                "x",
                                "The seconds from 1970-01-01 00:00 UTC, as DOUBLE. A wall-clock time is in the session's zone.")
                        .resolver(ofInstant(
                                DOUBLE, row -> TemporalKernels.epochSeconds(TypeKind.TIMESTAMP_TZ, row.integer(0)))),
                sinceEpoch("unix_timestamp", "seconds", MICRO_DIGITS).aliases("unix_seconds"),
                sinceEpoch("unix_millis", "milliseconds", MILLI_DIGITS),
                sinceEpoch("unix_micros", "microseconds", 0),
                function("epoch", "x", "`extract(epoch FROM x)`, for which a wall-clock time is in UTC.")
                        .resolver(Forms.optional(
                                1, List.of(INTERVAL_DAY_TIME), DOUBLE, Kernels.perRow(ClockFunctions::epoch)))
                        .resolver(arguments -> arguments.count() == 1
                                        && arguments.type(0).equals(TemporalKernels.pointInTime(arguments.type(0)))
                                ? Forms.asGiven(arguments, DOUBLE, Kernels.perRow(ClockFunctions::epoch))
                                : null),
                function("to_milliseconds", "interval", "The length of an interval in whole milliseconds.")
                        .form(
                                List.of(INTERVAL_DAY_TIME),
                                BIGINT,
                                Kernels.perRow(row -> row.integer(0) / Timestamps.MICROS_PER_MILLI)));
    }

    private static double epoch(Row row) {
        return TemporalKernels.epochSeconds(row.type(0).kind(), row.integer(0));
    }

    static Object fromSeconds(Row row) {
        return secondsToMicros(row.real(0));
    }

    private static long secondsToMicros(double seconds) {
        if (!Double.isFinite(seconds)) {
            throw Kernels.invalid(seconds + " is not a number of seconds");
        }
        return (Long) ExactNumbers.box(NumberText.shortestDecimal(seconds).scaleByPowerOfTen(MICRO_DIGITS), BIGINT);
    }

    private static FunctionDefinition.Builder sinceEpoch(String name, String unit, int droppedDigits) {
        return function(name, "x", "As `to_unixtime`, in whole " + unit + ".")
                .resolver(ofInstant(
                        BIGINT, row -> Math.floorDiv(row.integer(0), ExactNumbers.powerOfTen(droppedDigits))));
    }

    private static Resolver ofInstant(DataType resultType, Kernels.RowFunction function) {
        return arguments -> arguments.count() == 1 && CalendarFunctions.hasDate(arguments.type(0))
                ? new Binding(List.of(TIMESTAMP_TZ), resultType, Kernels.perRow(function))
                : null;
    }

    private static List<FunctionDefinition.Builder> constructors() {
        return List.of(
                function("date", "x", "`CAST(x AS DATE)`.")
                        .aliases("from_iso8601_date")
                        .resolver(conversion(DATE)),
                function("from_iso8601_timestamp", "string", "`CAST(string AS TIMESTAMP WITH TIME ZONE)`.")
                        .resolver(conversion(TIMESTAMP_TZ)),
                function("make_date", "year, month, day", "A date from its fields.")
                        .form(
                                List.of(BIGINT, BIGINT, BIGINT),
                                DATE,
                                Kernels.perRow(row -> Math.toIntExact(makeDay(row)))),
                function("make_time", "hour, minute, seconds", "A time from its fields.")
                        .form(List.of(BIGINT, BIGINT, DOUBLE), TIME, Kernels.perRow(row -> makeTime(row, 0))),
                function("make_timestamp", "year, month, day, hour, minute, seconds", "A timestamp from its fields.")
                        .form(
                                List.of(BIGINT, BIGINT, BIGINT, BIGINT, BIGINT, DOUBLE),
                                TIMESTAMP,
                                Kernels.perRow(row -> Math.addExact(
                                        Math.multiplyExact(makeDay(row), Timestamps.MICROS_PER_DAY),
                                        makeTime(row, 3)))));
    }

    /** A form whose work is done by the cast of its argument. */
    static Resolver conversion(DataType type) {
        return arguments -> arguments.count() == 1 && CalendarFunctions.hasDate(arguments.type(0))
                ? new Binding(List.of(type), type, Kernels.RELABEL)
                : null;
    }

    private static long makeDay(Row row) {
        try {
            return LocalDate.of(
                            Math.toIntExact(row.integer(0)),
                            Math.toIntExact(row.integer(1)),
                            Math.toIntExact(row.integer(2)))
                    .toEpochDay();
        } catch (DateTimeException e) {
            throw Kernels.invalid("There is no date " + row.integer(0) + "-" + row.integer(1) + "-" + row.integer(2));
        }
    }

    private static long makeTime(Row row, int first) {
        long hour = row.integer(first);
        long minute = row.integer(first + 1);
        long micros = secondsToMicros(row.real(first + 2));
        if (!ChronoField.HOUR_OF_DAY.range().isValidValue(hour)
                || !ChronoField.MINUTE_OF_HOUR.range().isValidValue(minute)
                || micros < 0
                || micros >= Timestamps.MICROS_PER_MINUTE) {
            throw Kernels.invalid("There is no time " + hour + ":" + minute + ":" + row.real(first + 2));
        }
        return hour * Timestamps.MICROS_PER_HOUR + minute * Timestamps.MICROS_PER_MINUTE + micros;
    }
}
