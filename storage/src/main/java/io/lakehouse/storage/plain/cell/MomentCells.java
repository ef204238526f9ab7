package io.lakehouse.storage.plain.cell;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Timestamps;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.VectorBuilder;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads dates and timestamps. One with a zone becomes, in a column without zones, the session's wall-clock time. */
final class MomentCells extends CellReader {
    private static final Pattern COMPACT_DATE = Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)");
    private static final Pattern SHORT_YEAR =
            Pattern.compile("\\d\\d?(?<gap>[-/.])(?<middle>\\d\\d?|[a-zA-Z]{3})\\k<gap>\\d\\d(?: .*)?");
    private static final Pattern SERIAL = Pattern.compile("(?:\\d{5}|\\d{10}|\\d{13})(?:[.,]\\d+)?");
    private static final String ADVICE = " If it is spelled in another way, give that as the option dateformat or"
            + " timestampformat, such as '%d/%m/%y'.";

    private final IsoMoment iso = new IsoMoment();
    private final ZoneId zone;

    MomentCells(DataType type, Spelling spelling, Typing typing) {
        super(type, spelling, typing);
        this.zone = spelling.conversions().zone();
    }

    @Override
    void append(char[] chars, int from, int to, VectorBuilder column) {
        TypeKind kind = type.kind();
        boolean scanned = !spelling.hasFormats() && iso.scan(chars, from, to);
        if (scanned && kind == TypeKind.DATE && !iso.hasTime) {
            ((IntVector.Builder) column).append(iso.epochDay);
        } else if (scanned && kind == (iso.utc ? TypeKind.TIMESTAMP_TZ : TypeKind.TIMESTAMP)) {
            ((LongVector.Builder) column).append(iso.epochDay * Timestamps.MICROS_PER_DAY + iso.microOfDay);
        } else {
            String text = new String(chars, from, to - from);
            try {
                column.appendValue(box(text, parse(text)));
            } catch (ArithmeticException | DateTimeException e) {
                throw misfit(text, " It is out of range.");
            }
        }
    }

    private Moment parse(String text) {
        List<Moment> readings = spelling.moments(text);
        if (readings.isEmpty() && !inferred && COMPACT_DATE.matcher(text).matches()) {
            readings = spelling.moments(COMPACT_DATE.matcher(text).replaceFirst("$1-$2-$3"));
        }
        if (readings.isEmpty()) {
            throw misfit(text, advice(text));
        }
        if (readings.size() > 1) {
            String gap = text.contains("/") ? "/" : text.replaceAll("^\\d+(.).*", "$1");
            throw ambiguous(
                    text,
                    "the day or the month could come first. Give the option dateformat, as '"
                            + String.join(gap, "%d", "%m", "%Y") + "' or '" + String.join(gap, "%m", "%d", "%Y")
                            + "'.");
        }
        return readings.get(0);
    }

    private static String advice(String text) {
        Matcher shortYear = SHORT_YEAR.matcher(text);
        if (shortYear.matches()) {
            String gap = shortYear.group("gap");
            String patterns = Character.isDigit(shortYear.group("middle").charAt(0))
                    ? String.join(gap, "%d", "%m", "%y") + "' or '" + String.join(gap, "%m", "%d", "%y")
                    : String.join(gap, "%d", "%b", "%y");
            return " Its year has two digits, so it could be any of its numbers. Give the option dateformat or"
                    + " timestampformat, starting like '" + patterns + "'.";
        }
        return SERIAL.matcher(text).matches()
                ? " If it counts days or seconds, as spreadsheets and Unix do, read it as a number and convert it in SQL."
                : ADVICE;
    }

    private Object box(String text, Moment moment) {
        LocalDateTime dateTime = moment.dateTime();
        ZoneId written = moment.zone();
        TypeKind kind = type.kind();
        if (inferred && ((written != null && !kind.isZoned()) || (moment.hasNanos() && !kind.isNanosecond()))) {
            throw misfit(text, "");
        }
        if (kind == TypeKind.DATE) {
            if (!dateTime.toLocalTime().equals(LocalTime.MIDNIGHT)) {
                throw misfit(text, " It would lose its time of day.");
            }
            return Math.toIntExact(dateTime.toLocalDate().toEpochDay());
        }
        if (written == null || kind.isZoned()) {
            return Timestamps.fromDateTime(kind, dateTime, written == null ? zone : written);
        }
        return Timestamps.fromDateTime(
                kind, dateTime.atZone(written).withZoneSameInstant(zone).toLocalDateTime(), zone);
    }
}
