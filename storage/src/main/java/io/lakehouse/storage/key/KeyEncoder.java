package io.lakehouse.storage.key;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BooleanVector;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.DoubleVector;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.ListVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.WideDecimalVector;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * Turns the values of each row into one byte string, such that the strings compare, unsigned, as the rows do. The two
 * floating-point zeros stay distinct. For one thread.
 *
 * <p>Each value is a byte that places nulls, then: a number, big-endian with its sign bit flipped; bytes, with each 0
 * followed by 0xFF and two zeros at the end; a struct's fields in turn; or a list's elements, each after a 1, and a 0.
 */
public final class KeyEncoder {
    private static final int NULL_FIRST = 0;
    private static final int PRESENT = 1;
    private static final int NULL_LAST = 2;
    private static final int ESCAPED_ZERO = 0x00FF;

    private byte[] buffer = new byte[Long.SIZE];
    private int length;

    /** How one column orders its rows. */
    public record Direction(boolean ascending, boolean nullsFirst) {
        public static final Direction ASCENDING = new Direction(true, true);
    }

    /** Ascending keys, as a vector with no nulls. */
    public BytesVector encode(Batch columns) {
        return encode(columns, Collections.nCopies(columns.columns().size(), Direction.ASCENDING));
    }

    public BytesVector encode(Batch columns, List<Direction> directions) {
        Vector[] flat = columns.flatten().columns().toArray(Vector[]::new);
        int[] offsets = new int[columns.size() + 1];
        length = 0;
        for (int row = 0; row < columns.size(); row++) {
            for (int column = 0; column < flat.length; column++) {
                put(flat[column], row, directions.get(column));
            }
            offsets[row + 1] = length;
        }
        return new BytesVector(DataType.VARBINARY, columns.size(), offsets, Arrays.copyOf(buffer, length), null);
    }

    /** Compares two encoded keys. */
    public static int compare(BytesVector left, int leftRow, BytesVector right, int rightRow) {
        return Arrays.compareUnsigned(
                left.data(),
                left.offsets()[leftRow],
                left.offsets()[leftRow + 1],
                right.data(),
                right.offsets()[rightRow],
                right.offsets()[rightRow + 1]);
    }

    private void put(Vector vector, int row, Direction direction) {
        if (vector.isNull(row)) {
            putNumber(direction.nullsFirst() ? NULL_FIRST : NULL_LAST, 1);
            return;
        }
        putNumber(PRESENT, 1);
        int start = length;
        putValue(vector, row);
        if (!direction.ascending()) {
            for (int i = start; i < length; i++) {
                buffer[i] = (byte) ~buffer[i];
            }
        }
    }

    private void putValue(Vector vector, int row) {
        if (vector instanceof LongVector longs) {
            putNumber(longs.values()[row] ^ Long.MIN_VALUE, Long.BYTES);
        } else if (vector instanceof IntVector ints) {
            putNumber(ints.values()[row] ^ Integer.MIN_VALUE, Integer.BYTES);
        } else if (vector instanceof BytesVector bytes) {
            putBytes(bytes, row);
        } else if (vector instanceof DoubleVector doubles) {
            long bits = Double.doubleToLongBits(doubles.values()[row]);
            putNumber(bits ^ ((bits >> 63) | Long.MIN_VALUE), Long.BYTES);
        } else if (vector instanceof BooleanVector booleans) {
            putNumber(booleans.get(row) ? 1 : 0, 1);
        } else if (vector instanceof WideDecimalVector decimals) {
            putNumber(decimals.high(row) ^ Long.MIN_VALUE, Long.BYTES);
            putNumber(decimals.low()[row], Long.BYTES);
        } else if (vector instanceof StructVector struct) {
            for (Vector child : struct.children()) {
                put(child, row, Direction.ASCENDING);
            }
        } else {
            putList((ListVector) vector, row);
        }
    }

    private void putBytes(BytesVector bytes, int row) {
        reserve(2L * bytes.length(row) + 2);
        for (int i = bytes.offsets()[row]; i < bytes.offsets()[row + 1]; i++) {
            if (bytes.data()[i] == 0) {
                putNumber(ESCAPED_ZERO, 2);
            } else {
                buffer[length++] = bytes.data()[i];
            }
        }
        putNumber(0, 2);
    }

    private void putList(ListVector lists, int row) {
        for (int element = lists.offsets()[row]; element < lists.offsets()[row + 1]; element++) {
            putNumber(1, 1);
            put(lists.elements(), element, Direction.ASCENDING);
        }
        putNumber(0, 1);
    }

    private void putNumber(long value, int byteCount) {
        reserve(byteCount);
        for (int i = byteCount - 1; i >= 0; i--) {
            buffer[length++] = (byte) (value >>> (Byte.SIZE * i));
        }
    }

    private void reserve(long byteCount) {
        if (byteCount > buffer.length - length) {
            long wanted = 2 * (length + byteCount);
            if (wanted >= Integer.MAX_VALUE) {
                throw new LakehouseException(ErrorCode.LIMIT_EXCEEDED, "The keys of one batch would pass 1 GB");
            }
            buffer = Arrays.copyOf(buffer, (int) wanted);
        }
    }
}
