package io.lakehouse.storage.file.convert;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Layout;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.DoubleVector;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.WideDecimalVector;
import java.util.function.LongUnaryOperator;

/** Changes each value of a flat vector and keeps its nulls. The slots of null rows must hold zero or a real value. */
@FunctionalInterface
public interface Conversion {
    Conversion NONE = vector -> vector;

    Vector apply(Vector vector);

    default Conversion andThen(Conversion next) {
        return vector -> next.apply(apply(vector));
    }

    /** The same arrays under another type of the same layout. */
    static Conversion relabel(DataType type) {
        return vector -> switch (type.layout()) {
            case INT -> new IntVector(type, vector.size(), ((IntVector) vector).values(), vector.validity());
            case LONG -> new LongVector(type, vector.size(), ((LongVector) vector).values(), vector.validity());
            case DOUBLE -> new DoubleVector(type, vector.size(), ((DoubleVector) vector).values(), vector.validity());
            case BYTES -> {
                BytesVector bytes = (BytesVector) vector;
                yield new BytesVector(type, bytes.size(), bytes.offsets(), bytes.data(), bytes.validity());
            }
            case WIDE_DECIMAL -> {
                WideDecimalVector wide = (WideDecimalVector) vector;
                yield new WideDecimalVector(type, wide.size(), wide.low(), wide.high(), wide.validity());
            }
            default -> throw new IllegalArgumentException(type + " shares its layout with no other type");
        };
    }

    /** From 32 or 64 bits to a type that holds every value in 64 bits, or in the low words of a wide decimal. */
    static Conversion widen(DataType type) {
        return vector -> fromLongs(type, vector, longs(vector));
    }

    /** Applies a function to 32 or 64-bit values. Its {@code ArithmeticException} means that a value does not fit. */
    static Conversion map(DataType type, LongUnaryOperator function) {
        return vector -> {
            long[] source = longs(vector);
            long[] result = new long[vector.size()];
            for (int i = 0; i < result.length; i++) {
                try {
                    result[i] = function.applyAsLong(source[i]);
                } catch (ArithmeticException e) {
                    throw doesNotFit(source[i], type);
                }
            }
            return fromLongs(type, vector, result);
        };
    }

    static LakehouseException doesNotFit(Object value, DataType type) {
        return new LakehouseException(
                ErrorCode.NUMERIC_OVERFLOW, "the stored value " + value + " does not fit " + type);
    }

    private static long[] longs(Vector vector) {
        if (vector instanceof LongVector longs) {
            return longs.values();
        }
        int[] ints = ((IntVector) vector).values();
        long[] widened = new long[vector.size()];
        for (int i = 0; i < widened.length; i++) {
            widened[i] = ints[i];
        }
        return widened;
    }

    private static Vector fromLongs(DataType type, Vector source, long[] values) {
        int size = source.size();
        if (type.layout() == Layout.WIDE_DECIMAL) {
            return new WideDecimalVector(type, size, values, null, source.validity());
        }
        if (type.layout() == Layout.LONG) {
            return new LongVector(type, size, values, source.validity());
        }
        int[] ints = new int[size];
        for (int i = 0; i < size; i++) {
            ints[i] = (int) values[i];
        }
        return new IntVector(type, size, ints, source.validity());
    }
}
