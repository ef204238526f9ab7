package io.lakehouse.execution.function.temporal;

import io.lakehouse.storage.type.Timestamps;

/**
 * The proleptic Gregorian calendar on counts of days since 1970-01-01, with no objects. It reckons in years that start
 * on 1 March, which puts the leap day last, and in eras of 400 years, after which the calendar repeats.
 */
final class Gregorian {
    static final int DAYS_PER_WEEK = 7;
    static final int MONTHS_PER_QUARTER = 3;

    private static final int YEARS_PER_ERA = 400;
    private static final int DAYS_PER_ERA = 146_097;
    private static final int DAYS_FROM_YEAR_ZERO_TO_EPOCH = 719_468;
    private static final int MARCH = 2;
    private static final int DAYS_PER_FIVE_MONTHS = 153;
    private static final int THURSDAY = 4;

    private Gregorian() {}

    /** The number of months from January of year 0 to the month that holds this day. */
    static long monthIndex(long day) {
        long era = Math.floorDiv(day + DAYS_FROM_YEAR_ZERO_TO_EPOCH, DAYS_PER_ERA);
        int dayOfEra = (int) (day + DAYS_FROM_YEAR_ZERO_TO_EPOCH - era * DAYS_PER_ERA);
        // The day less the leap days before it: one in 4 years, but not in 100, but in 400.
        int yearOfEra = (dayOfEra - dayOfEra / 1460 + dayOfEra / 36_524 - dayOfEra / 146_096) / 365;
        int monthOfYear = (5 * (dayOfEra - daysBeforeYear(yearOfEra)) + 2) / DAYS_PER_FIVE_MONTHS;
        return (era * YEARS_PER_ERA + yearOfEra) * Timestamps.MONTHS_PER_YEAR + monthOfYear + MARCH;
    }

    /** The first day of a {@linkplain #monthIndex month}. */
    static long firstDay(long monthIndex) {
        long year = Math.floorDiv(monthIndex - MARCH, Timestamps.MONTHS_PER_YEAR);
        int monthOfYear = Math.floorMod(monthIndex - MARCH, Timestamps.MONTHS_PER_YEAR);
        int dayOfEra =
                daysBeforeYear(Math.floorMod(year, YEARS_PER_ERA)) + (DAYS_PER_FIVE_MONTHS * monthOfYear + 2) / 5;
        return Math.floorDiv(year, YEARS_PER_ERA) * DAYS_PER_ERA + dayOfEra - DAYS_FROM_YEAR_ZERO_TO_EPOCH;
    }

    static long year(long day) {
        return Math.floorDiv(monthIndex(day), Timestamps.MONTHS_PER_YEAR);
    }

    /** From 1 for January. */
    static int month(long day) {
        return Math.floorMod(monthIndex(day), Timestamps.MONTHS_PER_YEAR) + 1;
    }

    static long dayOfMonth(long day) {
        return day - firstDay(monthIndex(day)) + 1;
    }

    static long dayOfYear(long day) {
        return day - firstDay(year(day) * Timestamps.MONTHS_PER_YEAR) + 1;
    }

    /** From 1 for Monday to 7 for Sunday. */
    static int dayOfWeek(long day) {
        return Math.floorMod(day + THURSDAY - 1, DAYS_PER_WEEK) + 1;
    }

    /** The Thursday of the day's week, which decides the year that an ISO week belongs to. */
    static long thursday(long day) {
        return day - dayOfWeek(day) + THURSDAY;
    }

    /** The same day of another month, or that month's last day if it is shorter. */
    static long plusMonths(long day, int months) {
        long month = monthIndex(day);
        return Math.min(firstDay(month + months) + (day - firstDay(month)), firstDay(month + months + 1) - 1);
    }

    private static int daysBeforeYear(int yearOfEra) {
        return 365 * yearOfEra + yearOfEra / 4 - yearOfEra / 100;
    }
}
