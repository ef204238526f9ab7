package io.lakehouse.storage.plain.cell;

import io.lakehouse.storage.type.Timestamps;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/**
 * Scans {@code 2024-01-31}, optionally with {@code 09:30:00}, up to six digits of a fraction and {@code Z}, without
 * making an object that outlives the call. {@link Moment} reads all others. The fields describe the last scan.
 */
final class IsoMoment {
    private static final int DATE_LENGTH = 10;
    private static final int SECONDS_END = 19;
    private static final int MICROS_END = 26;

    int epochDay;
    long microOfDay;
    boolean hasTime;
    boolean utc;

    boolean scan(char[] chars, int from, int to) {
        if (to - from < DATE_LENGTH || chars[from + 4] != '-' || chars[from + 7] != '-') {
            return false;
        }
        int year = digits(chars, from, 4);
        int month = digits(chars, from + 5, 2);
        int day = digits(chars, from + 8, 2);
        if (year < 0
                || month < 1
                || month > 12
                || day < 1
                || day > Month.of(month).length(Year.isLeap(year))) {
            return false;
        }
        epochDay = (int) LocalDate.of(year, month, day).toEpochDay();
        microOfDay = 0;
        hasTime = to - from > DATE_LENGTH;
        utc = chars[to - 1] == 'Z';
        return !hasTime || scanTime(chars, from, to - from - (utc ? 1 : 0));
    }

    private boolean scanTime(char[] chars, int from, int length) {
        if (length < SECONDS_END
                || length > MICROS_END
                || (chars[from + DATE_LENGTH] != ' ' && chars[from + DATE_LENGTH] != 'T')
                || chars[from + 13] != ':'
                || chars[from + 16] != ':'
                || (length > SECONDS_END && chars[from + SECONDS_END] != '.')) {
            return false;
        }
        int hour = digits(chars, from + 11, 2);
        int minute = digits(chars, from + 14, 2);
        int second = digits(chars, from + 17, 2);
        long micros = digits(chars, from + SECONDS_END + 1, length - SECONDS_END - 1);
        if ((hour | minute | second | micros) < 0 || hour > 23 || minute > 59 || second > 59) {
            return false;
        }
        for (int end = length; end < MICROS_END; end++) {
            micros *= 10;
        }
        microOfDay = ((hour * 60L + minute) * 60 + second) * Timestamps.MICROS_PER_SECOND + micros;
        return true;
    }

    /** Negative unless all are digits. */
    private static int digits(char[] chars, int from, int count) {
        int value = 0;
        for (int i = from; i < from + count; i++) {
            if (chars[i] < '0' || chars[i] > '9') {
                return -1;
            }
            value = value * 10 + (chars[i] - '0');
        }
        return value;
    }
}
