package io.lakehouse.storage.file.convert;

import static io.lakehouse.storage.type.Timestamps.MICROS_PER_DAY;
import static io.lakehouse.storage.type.Timestamps.NANOS_PER_MICRO;

import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Layout;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.DoubleVector;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.VectorBuilder;
import io.lakehouse.storage.vector.WideDecimalVector;
import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * Which stored types can be read as which wanted ones. This covers the schema changes of every table format, and
 * writers that leave an annotation out. Where the wanted type is the narrower one, each value is checked.
 */
public final class Promotions {

    private Promotions() {}

    /** The conversion between two primitive types; fails with {@code UNSUPPORTED} if there is none. */
    public static Conversion between(DataType stored, DataType wanted) {
        if (stored.equals(wanted)) {
            return Conversion.NONE;
        }
        TypeKind from = stored.kind();
        TypeKind to = wanted.kind();
        if (from == TypeKind.NULL || to == TypeKind.NULL) {
            return vector -> ConstantVector.of(wanted, null, vector.size()).flatten();
        }
        if (isExactNumber(from) && isExactNumber(to)) {
            return exactNumbers(stored, wanted);
        }
        if (from.isInteger() && stored.layout() == Layout.INT && to == TypeKind.DOUBLE) {
            return Promotions::intsToDoubles;
        }
        if (from == TypeKind.DATE && to.isTimestamp() && !to.isZoned()) {
            return multiply(wanted, to.isNanosecond() ? MICROS_PER_DAY * NANOS_PER_MICRO : MICROS_PER_DAY);
        }
        if (from.isTimestamp() && to.isTimestamp()) {
            return timestamps(stored, wanted);
        }
        if (sharesRepresentation(stored, wanted)) {
            return Conversion.relabel(wanted);
        }
        if (from == TypeKind.VARBINARY && to == TypeKind.UUID) {
            return Conversion.relabel(wanted).andThen(Promotions::checkUuids);
        }
        throw mismatch(stored.toString(), wanted);
    }

    public static LakehouseException mismatch(String stored, DataType wanted) {
        return new LakehouseException(
                ErrorCode.UNSUPPORTED, "it is stored as " + stored + ", which cannot be read as " + wanted);
    }

    /** Scales 32 or 64-bit values up, and fails on overflow. */
    public static Conversion multiply(DataType type, long factor) {
        return Conversion.map(type, value -> Math.multiplyExact(value, factor));
    }

    private static boolean sharesRepresentation(DataType stored, DataType wanted) {
        TypeKind to = wanted.kind();
        return switch (stored.kind()) {
            case REAL -> to == TypeKind.DOUBLE;
            case INTEGER -> to == TypeKind.DATE || to == TypeKind.INTERVAL_YEAR_MONTH;
            case BIGINT -> to == TypeKind.TIME || to == TypeKind.INTERVAL_DAY_TIME || to.isTimestamp();
            case VARCHAR, VARBINARY -> to == TypeKind.VARCHAR || to == TypeKind.VARBINARY;
            case UUID -> to == TypeKind.VARBINARY;
            default -> false;
        };
    }

    private static boolean isExactNumber(TypeKind kind) {
        return kind.isInteger() || kind == TypeKind.DECIMAL;
    }

    /** Writers disagree on whether to flag a timestamp as an instant, so the table's type decides that. */
    private static Conversion timestamps(DataType stored, DataType wanted) {
        if (stored.kind().isNanosecond() == wanted.kind().isNanosecond()) {
            return Conversion.relabel(wanted);
        }
        if (wanted.kind().isNanosecond()) {
            return multiply(wanted, NANOS_PER_MICRO);
        }
        return Conversion.map(wanted, nanos -> {
            if (nanos % NANOS_PER_MICRO != 0) {
                throw Conversion.doesNotFit(nanos + " ns", wanted);
            }
            return nanos / NANOS_PER_MICRO;
        });
    }

    private static Conversion exactNumbers(DataType stored, DataType wanted) {
        int addedScale = wanted.scale() - stored.scale();
        if (addedScale < 0) {
            throw mismatch(stored.toString(), wanted);
        }
        BigInteger factor = BigInteger.TEN.pow(addedScale);
        BigInteger largest = largest(stored).multiply(factor);
        boolean alwaysFits = largest.compareTo(largest(wanted)) <= 0;
        if (alwaysFits && addedScale == 0) {
            return stored.layout() == wanted.layout() ? Conversion.relabel(wanted) : Conversion.widen(wanted);
        }
        if (alwaysFits && largest.bitLength() < Long.SIZE) {
            return multiply(wanted, factor.longValueExact());
        }
        if (stored.kind().isInteger() && wanted.kind().isInteger()) {
            long limit = largest(wanted).longValueExact();
            return Conversion.map(wanted, value -> {
                if (value > limit || value < -limit - 1) {
                    throw Conversion.doesNotFit(value, wanted);
                }
                return value;
            });
        }
        return vector -> rescaleBoxed(vector, wanted);
    }

    /** The largest unscaled value. */
    private static BigInteger largest(DataType type) {
        return switch (type.kind()) {
            case TINYINT -> BigInteger.valueOf(Byte.MAX_VALUE);
            case SMALLINT -> BigInteger.valueOf(Short.MAX_VALUE);
            case INTEGER -> BigInteger.valueOf(Integer.MAX_VALUE);
            case BIGINT -> BigInteger.valueOf(Long.MAX_VALUE);
            default -> BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE);
        };
    }

    /** The rare changes that need more than 64 bits, or that narrow a decimal. */
    private static Vector rescaleBoxed(Vector vector, DataType wanted) {
        BigInteger largest = largest(wanted);
        BigInteger smallest = wanted.kind().isInteger() ? largest.not() : largest.negate();
        VectorBuilder result = VectorBuilder.create(wanted, vector.size());
        for (int row = 0; row < vector.size(); row++) {
            Object value = vector.value(row);
            if (value == null) {
                result.appendNull();
                continue;
            }
            BigDecimal number =
                    value instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(((Number) value).longValue());
            BigInteger unscaled = number.setScale(wanted.scale()).unscaledValue();
            if (unscaled.compareTo(smallest) < 0 || unscaled.compareTo(largest) > 0) {
                throw Conversion.doesNotFit(value, wanted);
            }
            switch (wanted.layout()) {
                case INT -> ((IntVector.Builder) result).append(unscaled.intValue());
                case LONG -> ((LongVector.Builder) result).append(unscaled.longValue());
                default -> ((WideDecimalVector.Builder) result).append(unscaled);
            }
        }
        return result.build();
    }

    private static Vector intsToDoubles(Vector vector) {
        int[] ints = ((IntVector) vector).values();
        double[] doubles = new double[vector.size()];
        for (int i = 0; i < doubles.length; i++) {
            doubles[i] = ints[i];
        }
        return new DoubleVector(DataType.DOUBLE, doubles.length, doubles, vector.validity());
    }

    private static Vector checkUuids(Vector vector) {
        BytesVector bytes = (BytesVector) vector;
        for (int row = 0; row < bytes.size(); row++) {
            Damage.check(bytes.isNull(row) || bytes.length(row) == 2 * Long.BYTES, "a UUID does not have 16 bytes");
        }
        return vector;
    }
}
