package io.lakehouse.storage.key;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Layout;
import io.lakehouse.storage.vector.Bits;
import io.lakehouse.storage.vector.BooleanVector;
import io.lakehouse.storage.vector.DoubleVector;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Values of up to 64 bits as longs that are equal, and ordered, exactly as the values are in SQL. */
public final class Words {
    private Words() {}

    public static boolean fits(DataType type) {
        return switch (type.layout()) {
            case BOOLEAN, INT, LONG, DOUBLE -> true;
            case WIDE_DECIMAL, BYTES, LIST, STRUCT -> false;
        };
    }

    /** A word for each row, arbitrary for nulls. It may be the vector's own array, and must not be changed. */
    public static long[] of(Vector vector) {
        Vector flat = vector.flatten();
        if (flat instanceof LongVector longs) {
            return longs.values();
        }
        long[] words = new long[flat.size()];
        if (flat instanceof IntVector ints) {
            int[] values = ints.values();
            for (int row = 0; row < words.length; row++) {
                words[row] = values[row];
            }
        } else if (flat instanceof DoubleVector doubles) {
            // Adding zero turns -0.0 into 0.0.
            double[] values = doubles.values();
            for (int row = 0; row < words.length; row++) {
                words[row] = ofExactDouble(values[row] + 0.0);
            }
        } else {
            BooleanVector booleans = (BooleanVector) flat;
            for (int row = 0; row < words.length; row++) {
                words[row] = booleans.get(row) ? 1 : 0;
            }
        }
        return words;
    }

    /** The inverse of {@link #of}, which takes ownership of the arrays. */
    public static Vector toVector(DataType type, long[] words, long @Nullable [] validity) {
        int size = words.length;
        if (type.layout() == Layout.LONG) {
            return new LongVector(type, size, words, validity);
        }
        if (type.layout() == Layout.INT) {
            int[] values = new int[size];
            for (int row = 0; row < size; row++) {
                values[row] = (int) words[row];
            }
            return new IntVector(type, size, values, validity);
        }
        if (type.layout() == Layout.DOUBLE) {
            double[] values = new double[size];
            for (int row = 0; row < size; row++) {
                values[row] = Double.longBitsToDouble(flipNegative(words[row]));
            }
            return new DoubleVector(type, size, values, validity);
        }
        long[] bits = Bits.allClear(size);
        for (int row = 0; row < size; row++) {
            bits[row >>> 6] |= (words[row] & 1) << row;
        }
        return new BooleanVector(type, size, bits, validity);
    }

    /** Keeps the two zeros apart. Every NaN gives the same word, which is the highest. */
    static long ofExactDouble(double value) {
        return flipNegative(Double.doubleToLongBits(value));
    }

    private static long flipNegative(long bits) {
        return bits ^ ((bits >> 63) >>> 1);
    }
}
