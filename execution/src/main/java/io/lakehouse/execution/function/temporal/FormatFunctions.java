package io.lakehouse.execution.function.temporal;

import static io.lakehouse.execution.function.temporal.CalendarFunctions.function;
import static io.lakehouse.storage.type.DataType.DATE;
import static io.lakehouse.storage.type.DataType.DOUBLE;
import static io.lakehouse.storage.type.DataType.TIMESTAMP;
import static io.lakehouse.storage.type.DataType.TIMESTAMP_TZ;
import static io.lakehouse.storage.type.DataType.VARCHAR;

import io.lakehouse.execution.function.Binding;
import io.lakehouse.execution.function.FunctionDefinition;
import io.lakehouse.execution.function.Resolver;
import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.execution.function.kernel.Forms;
import io.lakehouse.execution.function.kernel.Kernel;
import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.execution.function.kernel.Row;
import io.lakehouse.execution.function.math.NumberPattern;
import io.lakehouse.execution.function.math.NumberReading;
import io.lakehouse.storage.text.TemporalText;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Timestamps;
import io.lakehouse.storage.type.TypeKind;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions that write and read dates and times by a pattern. */
public final class FormatFunctions {
    private static final List<DataType> TEXT_AND_PATTERN = List.of(VARCHAR, VARCHAR);

    private FormatFunctions() {}

    public static List<FunctionDefinition> all() {
        return Stream.of(
                        function(
                                        "to_char",
                                        "x, pattern",
                                        "Formats by a PostgreSQL pattern, such as `'FMMonth DD, YYYY HH24:MI:SS'`, or for a number `'FM$9,990.00'`.")
                                .resolver(formatter(WordPatterns::forWriting))
                                .resolver(NumberPattern::bind),
                        function(
                                        "to_number",
                                        "string, pattern",
                                        "Reads a decimal by a PostgreSQL pattern, such as `'L9,999.99S'`. Text that does not fit it is an error.")
                                .resolver(NumberReading::bind),
                        function("to_date", "string [, pattern]", "Reads a date by a PostgreSQL pattern.")
                                .resolver(ClockFunctions.conversion(DATE))
                                .form(
                                        TEXT_AND_PATTERN,
                                        DATE,
                                        Kernels.perRow(row -> Math.toIntExact(parse(row, WordPatterns::forReading)
                                                .dateTime()
                                                .toLocalDate()
                                                .toEpochDay()))),
                        function(
                                        "to_timestamp",
                                        "string [, pattern]",
                                        "Reads an instant by a PostgreSQL pattern. Given a number, it is `from_unixtime`.")
                                .resolver(ClockFunctions.conversion(TIMESTAMP_TZ))
                                .form(List.of(DOUBLE), TIMESTAMP_TZ, Kernels.perRow(ClockFunctions::fromSeconds))
                                .form(TEXT_AND_PATTERN, TIMESTAMP_TZ, parser(WordPatterns::forReading)),
                        function(
                                        "date_format",
                                        "x, pattern",
                                        "Formats by a MySQL pattern, such as `'%Y-%m-%d %H:%i:%s'`. A pattern with no `%` is read as in `format_datetime`.")
                                .resolver(formatter(pattern -> pattern.contains("%")
                                        ? PercentPatterns.mySql(pattern)
                                        : LetterPatterns.read(pattern))),
                        function("date_parse", "string, pattern", "Reads a timestamp by a MySQL pattern.")
                                .aliases("str_to_date")
                                .form(TEXT_AND_PATTERN, TIMESTAMP, parser(PercentPatterns::mySql)),
                        function(
                                        "format_datetime",
                                        "x, pattern",
                                        "Formats by a Joda-Time pattern, such as `'yyyy-MM-dd HH:mm:ss'`.")
                                .resolver(formatter(LetterPatterns::read)),
                        function("parse_datetime", "string, pattern", "Reads an instant by a Joda-Time pattern.")
                                .form(TEXT_AND_PATTERN, TIMESTAMP_TZ, parser(LetterPatterns::read)),
                        function("strftime", "x, pattern", "Formats by a C pattern, such as `'%Y-%m-%d %H:%M:%S'`.")
                                .resolver(formatter(PercentPatterns::strftime)),
                        function("strptime", "string, pattern", "Reads a timestamp by a C pattern.")
                                .form(TEXT_AND_PATTERN, TIMESTAMP, parser(PercentPatterns::strftime)),
                        function("to_iso8601", "x", "A date or timestamp in ISO 8601's form.")
                                .resolver(arguments -> arguments.count() == 1
                                                && TypeRules.isDateOrTimestamp(arguments.kind(0))
                                        ? Forms.asGiven(arguments, VARCHAR, Kernels.perRow(FormatFunctions::formatIso))
                                        : null))
                .map(FunctionDefinition.Builder::build)
                .toList();
    }

    /** Reads by a C pattern, or by a Joda-Time one if it has no {@code %}. Text that does not match gives null. */
    public static Function<String, TemporalText.@Nullable Parsed> reader(String pattern) {
        DatePattern compiled = pattern.contains("%") ? PercentPatterns.strftime(pattern) : LetterPatterns.read(pattern);
        return compiled::tryParse;
    }

    private static Resolver formatter(Function<String, DatePattern> dialect) {
        Kernel kernel = Kernels.perRow(
                row -> row.prepared(1, DatePattern.class, dialect).format(zoned(row)));
        return arguments -> {
            DataType type = arguments.count() == 2 ? TemporalKernels.pointInTime(arguments.type(0)) : null;
            return type == null || !TypeRules.canCoerce(arguments.type(1), VARCHAR)
                    ? null
                    : new Binding(List.of(type, VARCHAR), VARCHAR, kernel);
        };
    }

    /** An instant in the session's zone, and anything else in UTC, where no time is skipped. */
    private static ZonedDateTime zoned(Row row) {
        TypeKind kind = row.type(0).kind();
        return kind.isZoned()
                ? Timestamps.toInstant(kind, row.integer(0)).atZone(row.zone())
                : new WallClock(kind, row.zone()).set(row.integer(0)).dateTime().atZone(ZoneOffset.UTC);
    }

    private static String formatIso(Row row) {
        TypeKind kind = row.type(0).kind();
        DateTimeFormatter timestamps =
                kind.isZoned() ? DateTimeFormatter.ISO_OFFSET_DATE_TIME : DateTimeFormatter.ISO_LOCAL_DATE_TIME;
        return (kind == TypeKind.DATE ? DateTimeFormatter.ISO_LOCAL_DATE : timestamps).format(zoned(row));
    }

    private static TemporalText.Parsed parse(Row row, Function<String, DatePattern> dialect) {
        return row.prepared(1, DatePattern.class, dialect).parse(row.string(0));
    }

    /** A wall-clock result is in UTC if the text has an offset. */
    private static Kernel parser(Function<String, DatePattern> dialect) {
        return Kernels.perRow(row -> parse(row, dialect)
                .toTimestamp(
                        TypeKind.TIMESTAMP_TZ, row.call().resultType().kind().isZoned() ? row.zone() : ZoneOffset.UTC));
    }
}
