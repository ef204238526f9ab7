package io.lakehouse.storage.hudi.timeline;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.Optional;

/** The text of instants: {@code yyyyMMddHHmmssSSS}, or in old tables without the milliseconds. It sorts by time. */
public final class InstantTimes {
    private static final int DIGITS = 17;
    private static final DateTimeFormatter FORMAT = new DateTimeFormatterBuilder()
            .appendPattern("yyyyMMddHHmmss")
            .appendValue(ChronoField.MILLI_OF_SECOND, 3)
            .toFormatter(Locale.ROOT);

    private InstantTimes() {}

    public static String format(Instant time, ZoneId zone) {
        return FORMAT.format(time.atZone(zone));
    }

    /** Empty for the instants that are not times, such as those of a bootstrap. */
    public static Optional<Instant> parse(String text, ZoneId zone) {
        try {
            return Optional.of(LocalDateTime.parse((text + "0".repeat(DIGITS)).substring(0, DIGITS), FORMAT)
                    .atZone(zone)
                    .toInstant());
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }
}
