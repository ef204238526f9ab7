package io.lakehouse.execution.function.temporal;

import io.lakehouse.storage.type.Timestamps;
import io.lakehouse.storage.type.TypeKind;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.zone.ZoneRules;

/** Takes a date, time or timestamp apart into a day and a time of day on the wall clock, and puts it together again. */
final class WallClock {
    static final long NANOS_PER_DAY = Timestamps.SECONDS_PER_DAY * Timestamps.NANOS_PER_SECOND;

    private final TypeKind kind;
    private final ZoneId zone;
    private final ZoneRules rules;
    private final long unitsPerSecond;
    private final long unitsPerDay;
    private final long nanosPerUnit;

    private long day;
    private long nanoOfDay;
    private int offsetSeconds;

    /** The zone matters only to instants. */
    WallClock(TypeKind kind, ZoneId zone) {
        this.kind = kind;
        this.zone = zone;
        this.rules = zone.getRules();
        this.unitsPerSecond = Timestamps.unitsPerSecond(kind);
        this.unitsPerDay = kind == TypeKind.DATE ? 1 : unitsPerSecond * Timestamps.SECONDS_PER_DAY;
        this.nanosPerUnit = NANOS_PER_DAY / unitsPerDay;
    }

    /** Moves the clock to a value. */
    WallClock set(long value) {
        if (kind == TypeKind.DATE) {
            day = value;
            return this;
        }
        long local = value;
        if (kind.isZoned()) {
            offsetSeconds = rules.getOffset(Instant.ofEpochSecond(Math.floorDiv(value, unitsPerSecond)))
                    .getTotalSeconds();
            local = Math.addExact(value, offsetSeconds * unitsPerSecond);
        }
        day = Math.floorDiv(local, unitsPerDay);
        nanoOfDay = (local - day * unitsPerDay) * nanosPerUnit;
        return this;
    }

    TypeKind kind() {
        return kind;
    }

    long day() {
        return day;
    }

    long nanoOfDay() {
        return nanoOfDay;
    }

    int offsetSeconds() {
        return offsetSeconds;
    }

    long nanosPerUnit() {
        return nanosPerUnit;
    }

    LocalDateTime dateTime() {
        return dateTime(day, nanoOfDay);
    }

    /** The value for the start of a day: where a zone repeats midnight, the first of the two. */
    long startOf(long newDay) {
        return kind.isZoned()
                ? Timestamps.fromInstant(
                        kind, LocalDate.ofEpochDay(newDay).atStartOfDay(zone).toInstant())
                : valueAt(newDay, 0);
    }

    /** The value for a wall-clock time. Where the zone repeats that time, the clock's present offset is kept. */
    long valueAt(long newDay, long newNanoOfDay) {
        if (kind.isZoned()) {
            ZoneOffset preferred = ZoneOffset.ofTotalSeconds(offsetSeconds);
            return Timestamps.fromInstant(
                    kind,
                    ZonedDateTime.ofLocal(dateTime(newDay, newNanoOfDay), zone, preferred)
                            .toInstant());
        }
        return Math.addExact(Math.multiplyExact(newDay, unitsPerDay), newNanoOfDay / nanosPerUnit);
    }

    private static LocalDateTime dateTime(long day, long nanoOfDay) {
        return LocalDate.ofEpochDay(day).atTime(LocalTime.ofNanoOfDay(nanoOfDay));
    }
}
