package io.lakehouse.storage.delta.action;

import static java.util.Objects.requireNonNull;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A table property that Delta defines.
 *
 * @param parser throws {@link IllegalArgumentException}, saying what it expects, for a bad value
 * @param <T> the type of its value
 */
public record Property<T>(String name, T fallback, Function<String, T> parser) {
    private static final Pattern DURATION = Pattern.compile("(?:interval\\s+)?((?:\\d{1,9}\\s+[a-z]+\\s*)+)");
    private static final Pattern DURATION_PART = Pattern.compile("(\\d+)\\s+([a-z]+?)s?\\b");
    private static final Pattern SIZE = Pattern.compile("([1-9]\\d{0,11})([kmg]?)b?");
    private static final Map<String, ChronoUnit> UNITS = Map.of(
            "week",
            ChronoUnit.WEEKS,
            "day",
            ChronoUnit.DAYS,
            "hour",
            ChronoUnit.HOURS,
            "minute",
            ChronoUnit.MINUTES,
            "second",
            ChronoUnit.SECONDS,
            "millisecond",
            ChronoUnit.MILLIS,
            "microsecond",
            ChronoUnit.MICROS);

    public static final Property<Boolean> APPEND_ONLY = flag("delta.appendOnly", false);
    public static final Property<Boolean> CHANGE_DATA_FEED = flag("delta.enableChangeDataFeed", false);
    public static final Property<Boolean> DELETION_VECTORS = flag("delta.enableDeletionVectors", false);
    public static final Property<Boolean> TYPE_WIDENING = flag("delta.enableTypeWidening", false);
    public static final Property<Boolean> ROW_TRACKING = flag("delta.enableRowTracking", false);
    public static final Property<Boolean> ROW_TRACKING_SUSPENDED = flag("delta.rowTrackingSuspended", false);
    public static final Property<Boolean> COMMIT_TIMESTAMPS = flag("delta.enableInCommitTimestamps", false);
    public static final Property<Boolean> LOG_CLEANUP = flag("delta.enableExpiredLogCleanup", true);
    public static final Property<String> COLUMN_MAPPING = choice("delta.columnMapping.mode", "none", "name", "id");
    public static final Property<String> CHECKPOINT_POLICY = choice("delta.checkpointPolicy", "classic", "v2");
    public static final Property<Long> CHECKPOINT_INTERVAL = number("delta.checkpointInterval", 10, 1);
    public static final Property<Long> INDEXED_COLUMNS = number("delta.dataSkippingNumIndexedCols", 32, -1);
    public static final Property<String> STATISTICS_COLUMNS = text("delta.dataSkippingStatsColumns");
    public static final Property<Long> TARGET_FILE_BYTES =
            new Property<>("delta.targetFileSize", 512L << 20, Property::parseSize);
    public static final Property<Duration> LOG_RETENTION = duration("delta.logRetentionDuration", Duration.ofDays(30));
    public static final Property<Duration> FILE_RETENTION =
            duration("delta.deletedFileRetentionDuration", Duration.ofDays(7));

    public static final Property<Long> MAX_COLUMN_ID = number("delta.columnMapping.maxColumnId", 0, 0);
    public static final Property<Long> TIMESTAMPS_SINCE_VERSION =
            number("delta.inCommitTimestampEnablementVersion", 0, 0);
    public static final Property<Long> TIMESTAMPS_SINCE_TIME =
            number("delta.inCommitTimestampEnablementTimestamp", 0, 0);
    public static final Property<String> ROW_ID_COLUMN = text("delta.rowTracking.materializedRowIdColumnName");
    public static final Property<String> ROW_VERSION_COLUMN =
            text("delta.rowTracking.materializedRowCommitVersionColumnName");

    /** Before the name of a CHECK constraint, whose condition is the value. */
    public static final String CONSTRAINT_PREFIX = "delta.constraints.";

    /** Those that users may set, including some that only other engines act on. */
    public static final List<Property<?>> SETTABLE = List.of(
            APPEND_ONLY,
            CHANGE_DATA_FEED,
            DELETION_VECTORS,
            TYPE_WIDENING,
            ROW_TRACKING,
            COMMIT_TIMESTAMPS,
            LOG_CLEANUP,
            COLUMN_MAPPING,
            CHECKPOINT_POLICY,
            CHECKPOINT_INTERVAL,
            INDEXED_COLUMNS,
            TARGET_FILE_BYTES,
            LOG_RETENTION,
            FILE_RETENTION,
            duration("delta.setTransactionRetentionDuration", Duration.ZERO),
            flag("delta.autoOptimize.autoCompact", false),
            flag("delta.autoOptimize.optimizeWrite", false));

    public T of(Map<String, String> properties) {
        String value = properties.get(name);
        try {
            return value == null ? fallback : parser.apply(value);
        } catch (IllegalArgumentException e) {
            throw new LakehouseException(
                    ErrorCode.INVALID_OPTION,
                    "The table property '" + name + "' cannot be '" + value + "': " + e.getMessage(),
                    e);
        }
    }

    public static Property<Long> number(String name, long fallback, long minimum) {
        return new Property<>(name, fallback, text -> {
            expect(
                    text.matches("-?\\d{1,18}") && Long.parseLong(text) >= minimum,
                    "a whole number of at least " + minimum);
            return Long.parseLong(text);
        });
    }

    private static Property<String> text(String name) {
        return new Property<>(name, "", Function.identity());
    }

    private static Property<Boolean> flag(String name, boolean fallback) {
        return new Property<>(
                name, fallback, text -> oneOf(text, "true", "false").equals("true"));
    }

    private static Property<String> choice(String name, String... choices) {
        return new Property<>(name, choices[0], text -> oneOf(text, choices));
    }

    private static Property<Duration> duration(String name, Duration fallback) {
        return new Property<>(name, fallback, Property::parseDuration);
    }

    private static String oneOf(String text, String... choices) {
        String choice = text.toLowerCase(Locale.ROOT);
        expect(List.of(choices).contains(choice), String.join(" or ", choices));
        return choice;
    }

    private static Duration parseDuration(String text) {
        Matcher whole = DURATION.matcher(text.strip().toLowerCase(Locale.ROOT));
        expect(whole.matches(), "a duration such as 'interval 7 days'");
        Duration total = Duration.ZERO;
        for (Matcher part = DURATION_PART.matcher(whole.group(1)); part.find(); ) {
            ChronoUnit unit = UNITS.get(part.group(2));
            expect(unit != null, "weeks or a smaller unit");
            total = total.plus(requireNonNull(unit).getDuration().multipliedBy(Long.parseLong(part.group(1))));
        }
        return total;
    }

    private static long parseSize(String text) {
        Matcher size = SIZE.matcher(text.toLowerCase(Locale.ROOT));
        expect(size.matches(), "a size such as 1048576 or '100mb'");
        int power = List.of("", "k", "m", "g").indexOf(size.group(2));
        return (long) (Long.parseLong(size.group(1)) * Math.pow(1024, power));
    }

    private static void expect(boolean holds, String expected) {
        if (!holds) {
            throw new IllegalArgumentException("give " + expected);
        }
    }
}
