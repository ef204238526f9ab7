package io.lakehouse.storage.parquet.write;

import io.lakehouse.storage.bytes.ByteWriter;
import io.lakehouse.storage.vector.DictionaryVector;
import io.lakehouse.storage.vector.Vector;
import org.apache.parquet.format.Type;

/** The non-null values of a column chunk in their physical form, addressed by their position among themselves. */
sealed interface PhysicalValues permits NumberValues, BinaryValues, CodedValues {
    static PhysicalValues of(LeafColumn column, Vector values) {
        if (values instanceof DictionaryVector unified) {
            return new CodedValues(unified, column.stored());
        }
        Type type = column.stored().physicalType();
        return type == Type.BYTE_ARRAY || type == Type.FIXED_LEN_BYTE_ARRAY
                ? BinaryValues.of(values, column.stored())
                : NumberValues.of(values, type);
    }

    int size();

    /** The bytes that a range of values takes as PLAIN. */
    long plainSize(int from, int to);

    void writePlain(int from, int to, ByteWriter output);

    /** The values at some positions. */
    PhysicalValues gather(int[] positions, int count);

    /** A hash for tables in memory, whose high bits are the best mixed. */
    long quickHash(int position);

    long bloomHash(int position);

    /** Whether two values have the same bits. */
    boolean same(int left, int right);

    /** The order of the column's type, with negative zero below zero. Not for NaN. */
    int compare(int left, int right);

    Extremes extremes(int from, int to);

    /** The value as statistics hold it. */
    byte[] bound(int position);

    /**
     * Where the least and the greatest of some values are.
     *
     * @param least -1, as is {@code greatest}, if there is no value but NaN
     */
    record Extremes(int least, int greatest, int nanCount) {
        static final Extremes NONE = new Extremes(-1, -1, 0);

        boolean isEmpty() {
            return least < 0;
        }

        Extremes union(Extremes other, PhysicalValues values) {
            Extremes left = isEmpty() ? other : this;
            Extremes right = other.isEmpty() ? this : other;
            if (left.isEmpty()) {
                return new Extremes(-1, -1, nanCount + other.nanCount);
            }
            return new Extremes(
                    values.compare(left.least, right.least) <= 0 ? left.least : right.least,
                    values.compare(left.greatest, right.greatest) >= 0 ? left.greatest : right.greatest,
                    nanCount + other.nanCount);
        }
    }
}
