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
import java.util.regex.Pattern;

/** Reads dates and timestamps. One with a zone becomes, in a column without zones, the session's wall-clock time. */
final class MomentCells extends CellReader {
    private static final Pattern COMPACT_DATE = Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)");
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
            throw misfit(text, ADVICE);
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
