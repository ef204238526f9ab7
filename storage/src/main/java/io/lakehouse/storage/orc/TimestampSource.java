package io.lakehouse.storage.orc;

import io.lakehouse.storage.file.convert.Conversion;
import io.lakehouse.storage.file.convert.LegacyCalendar;
import io.lakehouse.storage.orc.Stripe.StreamKind;
import io.lakehouse.storage.orc.stream.IntegerRuns;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Timestamps;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.TimeZone;

/**
 * Timestamps: seconds since the start of 2015, and nanoseconds in a second stream. For a timestamp without a zone
 * those are real seconds in the writer's zone, so its offsets are applied to get back what the writer's clock showed.
 */
final class TimestampSource implements ValueSource {
    private static final LocalDate ORIGIN = LocalDate.of(2015, 1, 1);
    private static final long MILLIS_PER_SECOND = 1000;
    private static final long NANOS_PER_MILLI = 1_000_000;

    /** The low three bits of the nanoseconds tell which factor was taken out of them. */
    private static final long[] NANO_FACTORS = {1, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000};

    private static final int FACTOR_BITS = 3;

    private final DataType type;
    private final IntegerRuns seconds;
    private final IntegerRuns nanos;
    private final TimeZone zone;
    private final long originSeconds;
    private final boolean legacyCalendar;

    TimestampSource(Stripe stripe, OrcField field, DataType type) {
        ZoneId zoneId = field.kind() == OrcField.Kind.TIMESTAMP ? stripe.writerZone() : ZoneOffset.UTC;
        this.type = type;
        this.seconds = stripe.signed(field, StreamKind.DATA);
        this.nanos = stripe.unsigned(field, StreamKind.SECONDARY);
        // Writers use the offsets of this class, which differ from those of java.time before 1900.
        this.zone = TimeZone.getTimeZone(zoneId);
        this.originSeconds = ORIGIN.atStartOfDay(zoneId).toEpochSecond();
        this.legacyCalendar = stripe.hasLegacyCalendar() && !type.kind().isNanosecond();
    }

    @Override
    public Vector read(int count) {
        long[] values = seconds.read(count);
        long[] fractions = nanos.read(count);
        for (int i = 0; i < count; i++) {
            long fraction =
                    (fractions[i] >> FACTOR_BITS) * NANO_FACTORS[(int) fractions[i] & (NANO_FACTORS.length - 1)];
            try {
                values[i] = convert(Math.addExact(values[i], originSeconds), fraction);
            } catch (ArithmeticException e) {
                throw Conversion.doesNotFit(values[i] + " s after " + ORIGIN, type);
            }
        }
        return new LongVector(type, count, values, null);
    }

    private long convert(long storedSeconds, long fraction) {
        // Writers divide milliseconds towards zero, which is one second late before 1970.
        long instant = storedSeconds < 0 && fraction >= NANOS_PER_MILLI ? storedSeconds - 1 : storedSeconds;
        long local = instant + zone.getOffset(Math.multiplyExact(instant, MILLIS_PER_SECOND)) / MILLIS_PER_SECOND;
        long unitsPerSecond = Timestamps.unitsPerSecond(type.kind());
        long units = Math.floorDiv(fraction, Timestamps.NANOS_PER_SECOND / unitsPerSecond);
        // Counting back from the next second keeps the type's earliest values in range.
        long value = local < 0
                ? Math.addExact(Math.multiplyExact(local + 1, unitsPerSecond), units - unitsPerSecond)
                : Math.addExact(Math.multiplyExact(local, unitsPerSecond), units);
        return legacyCalendar ? LegacyCalendar.rebaseMicros(value, ZoneOffset.UTC) : value;
    }
}
