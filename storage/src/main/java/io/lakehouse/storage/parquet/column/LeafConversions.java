package io.lakehouse.storage.parquet.column;

import static io.lakehouse.storage.type.Timestamps.MICROS_PER_DAY;
import static io.lakehouse.storage.type.Timestamps.MICROS_PER_MILLI;
import static io.lakehouse.storage.type.Timestamps.NANOS_PER_MICRO;

import io.lakehouse.storage.bytes.LittleEndian;
import io.lakehouse.storage.file.convert.BinaryDecimals;
import io.lakehouse.storage.file.convert.Conversion;
import io.lakehouse.storage.file.convert.Promotions;
import io.lakehouse.storage.parquet.schema.ParquetField;
import io.lakehouse.storage.parquet.schema.StoredType;
import io.lakehouse.storage.parquet.schema.StoredType.Form;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Layout;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.DoubleVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.WideDecimalVector;
import java.time.LocalDate;
import java.util.Map;
import org.apache.parquet.format.Type;

/** Builds the conversions from the physical values of one file's columns to the types that they are wanted in. */
public final class LeafConversions {
    private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

    private static final int HALF_FRACTION_BITS = 10;
    private static final int HALF_MAX_EXPONENT = 31;
    private static final int HALF_EXPONENT_BIAS = 15;

    private final SparkCalendar calendar;

    public LeafConversions(Map<String, String> fileMetadata) {
        calendar = SparkCalendar.of(fileMetadata);
    }

    public Conversion to(DataType wanted, ParquetField leaf) {
        StoredType stored = StoredType.of(leaf);
        if (stored.form() == Form.INT96 && wanted.kind().isNanosecond()) {
            // No date that nanoseconds can hold differs between the calendars.
            return vector -> int96((BytesVector) vector, wanted);
        }
        return decode(stored, leaf).andThen(calendar.rebase(stored)).andThen(Promotions.between(stored.type(), wanted));
    }

    /** Whether converted bounds still bound the converted values. */
    public boolean keepsOrder(ParquetField leaf) {
        StoredType stored = StoredType.of(leaf);
        return stored.form() != Form.INT96 && stored.form() != Form.UNORDERED && !calendar.rebasesTimestamps(stored);
    }

    /** Whether the physical values are the stored type's own numbers or bytes, and are not rebased. */
    public boolean keepsValues(ParquetField leaf) {
        StoredType stored = StoredType.of(leaf);
        return stored.form() == Form.DIRECT && calendar.rebase(stored).equals(Conversion.NONE);
    }

    private static Conversion decode(StoredType stored, ParquetField leaf) {
        DataType type = stored.type();
        return switch (stored.form()) {
            case DIRECT, UNORDERED -> direct(type, leaf.physicalType());
            case UNSIGNED ->
                leaf.physicalType() == Type.INT32
                        ? Conversion.map(type, value -> Integer.toUnsignedLong((int) value))
                        : vector -> new WideDecimalVector(
                                type, vector.size(), ((LongVector) vector).values(), new long[vector.size()], null);
            case MILLISECONDS -> Promotions.multiply(type, MICROS_PER_MILLI);
            case NANOSECONDS -> Conversion.map(type, nanos -> Math.floorDiv(nanos, NANOS_PER_MICRO));
            case INT96 -> vector -> int96((BytesVector) vector, type);
            case BINARY_DECIMAL -> BinaryDecimals.decoder(type);
            case FLOAT16 -> vector -> halves((BytesVector) vector);
        };
    }

    private static Conversion direct(DataType type, Type physical) {
        if (type.layout() == Layout.BOOLEAN) {
            return type.kind() == TypeKind.NULL ? Promotions.between(DataType.INTEGER, type) : Conversion.NONE;
        }
        boolean wider =
                type.layout() == Layout.WIDE_DECIMAL || (type.layout() == Layout.LONG && physical == Type.INT32);
        return wider ? Conversion.widen(type) : Conversion.relabel(type);
    }

    private static Vector int96(BytesVector bytes, DataType type) {
        long[] values = new long[bytes.size()];
        for (int i = 0; i < values.length; i++) {
            long nanosOfDay = LittleEndian.getLong(bytes.data(), bytes.offsets()[i]);
            long day = LittleEndian.getInt(bytes.data(), bytes.offsets()[i] + Long.BYTES) - JULIAN_DAY_OF_EPOCH;
            try {
                long micros = Math.multiplyExact(day, MICROS_PER_DAY);
                values[i] = type.kind().isNanosecond()
                        ? Math.addExact(Math.multiplyExact(micros, NANOS_PER_MICRO), nanosOfDay)
                        : Math.addExact(micros, Math.floorDiv(nanosOfDay, NANOS_PER_MICRO));
            } catch (ArithmeticException e) {
                throw Conversion.doesNotFit(LocalDate.ofEpochDay(day), type);
            }
        }
        return new LongVector(type, values.length, values, null);
    }

    private static Vector halves(BytesVector bytes) {
        double[] values = new double[bytes.size()];
        for (int i = 0; i < values.length; i++) {
            int offset = bytes.offsets()[i];
            values[i] = half(bytes.data()[offset + 1] << Byte.SIZE | (bytes.data()[offset] & 0xFF));
        }
        return new DoubleVector(DataType.REAL, values.length, values, null);
    }

    /** IEEE 754 binary16, sign-extended to an int. */
    private static double half(int bits) {
        int exponent = bits >> HALF_FRACTION_BITS & HALF_MAX_EXPONENT;
        int fraction = bits & ((1 << HALF_FRACTION_BITS) - 1);
        if (exponent == HALF_MAX_EXPONENT) {
            return fraction == 0 ? Math.copySign(Double.POSITIVE_INFINITY, bits) : Double.NaN;
        }
        double significand = exponent == 0 ? fraction : fraction + (1 << HALF_FRACTION_BITS);
        double magnitude = Math.scalb(significand, Math.max(exponent, 1) - HALF_EXPONENT_BIAS - HALF_FRACTION_BITS);
        return Math.copySign(magnitude, bits);
    }
}
