package io.lakehouse.planner.parser;

import io.lakehouse.storage.type.DataType;
import org.jspecify.annotations.Nullable;

/** A unit of an interval, with its length in months or in microseconds. */
enum IntervalUnit {
    MILLENNIUM(12_000, 0, "MILLENNIA"),
    CENTURY(1_200, 0, "CENTURIES"),
    DECADE(120, 0, ""),
    YEAR(12, 0, "Y YR YRS"),
    QUARTER(3, 0, ""),
    MONTH(1, 0, "MON MONS"),
    WEEK(0, 604_800_000_000L, "W"),
    DAY(0, 86_400_000_000L, "D"),
    HOUR(0, 3_600_000_000L, "H HR HRS"),
    MINUTE(0, 60_000_000L, "M MIN MINS"),
    SECOND(0, 1_000_000L, "S SEC SECS"),
    MILLISECOND(0, 1_000L, "MS MSEC MSECS"),
    MICROSECOND(0, 1L, "US USEC USECS");

    final int months;
    final long micros;
    private final String otherSpellings;

    IntervalUnit(int months, long micros, String otherSpellings) {
        this.months = months;
        this.micros = micros;
        this.otherSpellings = " " + otherSpellings + " ";
    }

    /** The unit with this name in upper case, singular or plural; else null. */
    static @Nullable IntervalUnit named(String word) {
        for (IntervalUnit unit : values()) {
            if (word.equals(unit.name()) || word.equals(unit.name() + "S")) {
                return unit;
            }
        }
        return null;
    }

    /** As {@link #named}, with the abbreviations that are allowed inside a string. */
    static @Nullable IntervalUnit abbreviated(String word) {
        for (IntervalUnit unit : values()) {
            if (unit.otherSpellings.contains(" " + word + " ")) {
                return unit;
            }
        }
        return named(word);
    }

    DataType type() {
        return months > 0 ? DataType.INTERVAL_YEAR_MONTH : DataType.INTERVAL_DAY_TIME;
    }
}
