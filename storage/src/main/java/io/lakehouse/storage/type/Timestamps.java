package io.lakehouse.storage.type;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** Converts between {@code java.time} and the counts of units in which the four kinds of timestamp are held. */
public final class Timestamps {
    public static final long NANOS_PER_MICRO = 1_000;
    public static final long MICROS_PER_MILLI = 1_000;
    public static final long MICROS_PER_SECOND = 1_000_000;
    public static final long NANOS_PER_SECOND = 1_000_000_000;
    public static final long SECONDS_PER_DAY = 86_400;
    public static final long MICROS_PER_MINUTE = 60 * MICROS_PER_SECOND;
    public static final long MICROS_PER_HOUR = 60 * MICROS_PER_MINUTE;
    public static final long MICROS_PER_DAY = SECONDS_PER_DAY * MICROS_PER_SECOND;
    public static final int MONTHS_PER_YEAR = 12;

    private Timestamps() {}

    public static long unitsPerSecond(TypeKind kind) {
        return kind.isNanosecond() ? NANOS_PER_SECOND : MICROS_PER_SECOND;
    }

    /** The instant, taking a timestamp with no zone to be in UTC. */
    public static Instant toInstant(TypeKind kind, long value) {
        long units = unitsPerSecond(kind);
        return Instant.ofEpochSecond(
                Math.floorDiv(value, units), Math.floorMod(value, units) * (NANOS_PER_SECOND / units));
    }

    /** The wall-clock time: an instant's in {@code zone}, and any other timestamp's own. */
    public static LocalDateTime toDateTime(TypeKind kind, long value, ZoneId zone) {
        return LocalDateTime.ofInstant(toInstant(kind, value), kind.isZoned() ? zone : ZoneOffset.UTC);
    }

    /**
     * The inverse of {@link #toInstant}. Digits finer than the kind's unit are dropped.
     *
     * @throws ArithmeticException if the kind cannot hold the value
     */
    public static long fromInstant(TypeKind kind, Instant instant) {
        long units = unitsPerSecond(kind);
        long seconds = instant.getEpochSecond();
        long fraction = instant.getNano() / (NANOS_PER_SECOND / units);
        // Borrowing a second keeps the product in range for the very lowest values.
        return seconds < 0
                ? Math.addExact(Math.multiplyExact(seconds + 1, units), fraction - units)
                : Math.addExact(Math.multiplyExact(seconds, units), fraction);
    }

    /**
     * The inverse of {@link #toDateTime}. A time that the zone skips moves forward by the length of the gap, and one
     * that it repeats means the earlier instant.
     *
     * @throws ArithmeticException if the kind cannot hold the value
     */
    public static long fromDateTime(TypeKind kind, LocalDateTime dateTime, ZoneId zone) {
        return fromInstant(
                kind, kind.isZoned() ? dateTime.atZone(zone).toInstant() : dateTime.toInstant(ZoneOffset.UTC));
    }
}
