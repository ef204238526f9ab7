package io.lakehouse.execution.rows;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.ListVector;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.WideDecimalVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Encodes rows as byte strings whose unsigned order is the rows' order, and which are equal exactly when the rows are
 * not distinct. No encoded row is a prefix of another.
 *
 * <p>Each column is a marker that places nulls, followed, unless it is null, by its value, inverted if descending:
 *
 * <ul>
 *   <li>a number is big-endian with its sign flipped;
 *   <li>a string ends with 0, and its bytes 0 and 1 are written as 1, 1 and 1, 2;
 *   <li>a list is its elements, each with a marker, and then 0;
 *   <li>a struct is its fields, each with a marker.
 * </ul>
 */
public final class KeyEncoder {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final byte END = 0;
    private static final byte ESCAPE = 1;
    private static final byte NULL_FIRST = 0;
    private static final byte PRESENT = 1;
    private static final byte NULL_LAST = 2;

    private final byte[] data;
    /** Where each row's next column goes. */
    private final int[] positions;

    private KeyEncoder(byte[] data, int[] positions) {
        this.data = data;
        this.positions = positions;
    }

    /** Encodes every column, ascending with nulls last. */
    public static BytesVector encode(Batch batch) {
        return encode(
                batch,
                IntStream.range(0, batch.columns().size())
                        .mapToObj(SortKey::ascending)
                        .toList());
    }

    public static BytesVector encode(Batch batch, List<SortKey> keys) {
        int size = batch.size();
        int[] offsets = new int[size + 1];
        List<Vector> columns = new ArrayList<>();
        for (SortKey key : keys) {
            Vector column = batch.column(key.column()).flatten();
            Vector prepared = width(column.type()) > 0 ? column : variableValues(column);
            addLengths(prepared, offsets);
            columns.add(prepared);
        }
        long end = 0;
        for (int row = 0; row < size; row++) {
            end += offsets[row + 1];
            offsets[row + 1] = (int) end;
        }
        KeyEncoder encoder = new KeyEncoder(new byte[Batches.arrayLength(end)], Arrays.copyOf(offsets, size));
        for (int i = 0; i < keys.size(); i++) {
            encoder.write(columns.get(i), keys.get(i));
        }
        return new BytesVector(DataType.VARBINARY, size, offsets, encoder.data, null);
    }

    /** A flat column as something that {@link #compare} orders rightly, with its nulls. Strings need no encoding. */
    public static BytesVector comparable(Vector column) {
        return column instanceof BytesVector strings
                ? strings
                : (BytesVector) encode(Batch.of(column)).masked(column.validity());
    }

    /** Compares two encoded rows. */
    public static int compare(BytesVector left, int leftRow, BytesVector right, int rightRow) {
        int[] leftOffsets = left.offsets();
        int[] rightOffsets = right.offsets();
        return Arrays.compareUnsigned(
                left.data(),
                leftOffsets[leftRow],
                leftOffsets[leftRow + 1],
                right.data(),
                rightOffsets[rightRow],
                rightOffsets[rightRow + 1]);
    }

    /** Eight bytes of an encoded row from {@code depth} on, padded with zeros, to be compared as unsigned. */
    public static long prefix(BytesVector keys, int row, int depth) {
        byte[] bytes = keys.data();
        int from = keys.offsets()[row] + depth;
        int to = keys.offsets()[row + 1];
        if (to - from >= Long.BYTES) {
            return (long) LONGS.get(bytes, from);
        }
        long prefix = 0;
        for (int i = from; i < to; i++) {
            prefix |= Byte.toUnsignedLong(bytes[i]) << (Long.SIZE - Byte.SIZE * (i - from + 1));
        }
        return prefix;
    }

    /** The length of every value of the type, or 0 if that varies. */
    private static int width(DataType type) {
        return switch (type.layout()) {
            case BOOLEAN, INT -> Integer.BYTES;
            case LONG, DOUBLE -> Long.BYTES;
            case WIDE_DECIMAL -> 2 * Long.BYTES;
            case BYTES, LIST, STRUCT -> 0;
        };
    }

    /** The encoded values of a column of variable width, less the {@link #END} that follows each. */
    private static Vector variableValues(Vector column) {
        if (column instanceof BytesVector strings) {
            return escape(strings);
        }
        if (column instanceof ListVector lists) {
            BytesVector elements = encode(Batch.of(lists.elements()));
            int[] offsets = new int[lists.size() + 1];
            Arrays.setAll(offsets, row -> elements.offsets()[lists.offsets()[row]]);
            return new BytesVector(DataType.VARBINARY, lists.size(), offsets, elements.data(), lists.validity());
        }
        return encode(new Batch(((StructVector) column).children(), column.size()))
                .masked(column.validity());
    }

    private static BytesVector escape(BytesVector strings) {
        byte[] source = strings.data();
        int[] offsets = strings.offsets();
        int size = strings.size();
        int escapes = 0;
        for (int i = offsets[0]; i < offsets[size]; i++) {
            escapes += (source[i] & ~ESCAPE) == 0 ? 1 : 0;
        }
        if (escapes == 0) {
            return strings;
        }
        byte[] escaped = new byte[Batches.arrayLength((long) offsets[size] - offsets[0] + escapes)];
        int[] newOffsets = new int[size + 1];
        int position = 0;
        for (int row = 0; row < size; row++) {
            for (int i = offsets[row]; i < offsets[row + 1]; i++) {
                if ((source[i] & ~ESCAPE) == 0) {
                    escaped[position++] = ESCAPE;
                    escaped[position++] = (byte) (source[i] + 1);
                } else {
                    escaped[position++] = source[i];
                }
            }
            newOffsets[row + 1] = position;
        }
        return new BytesVector(strings.type(), size, newOffsets, escaped, strings.validity());
    }

    /** Adds the length of each row's marker and value to the slot after the row's. */
    private static void addLengths(Vector column, int[] lengths) {
        if (column instanceof BytesVector values) {
            for (int row = 0; row < column.size(); row++) {
                lengths[row + 1] += values.isNull(row) ? 1 : values.length(row) + 2;
            }
        } else {
            int width = width(column.type());
            for (int row = 0; row < column.size(); row++) {
                lengths[row + 1] += column.isNull(row) ? 1 : width + 1;
            }
        }
    }

    private void write(Vector column, SortKey key) {
        byte nullMarker = key.nullsFirst() ? NULL_FIRST : NULL_LAST;
        for (int row = 0; row < positions.length; row++) {
            data[positions[row]++] = column.isNull(row) ? nullMarker : PRESENT;
        }
        long invert = key.descending() ? -1 : 0;
        if (column instanceof BytesVector values) {
            writeVariable(values, (byte) invert);
        } else if (column instanceof WideDecimalVector decimals) {
            long[] high = new long[positions.length];
            Arrays.setAll(high, decimals::high);
            writeLongs(column, high, Long.MIN_VALUE ^ invert);
            writeLongs(column, decimals.low(), invert);
        } else if (width(column.type()) == Integer.BYTES) {
            writeInts(column, Words.of(column), Integer.MIN_VALUE ^ (int) invert);
        } else {
            writeLongs(column, Words.of(column), Long.MIN_VALUE ^ invert);
        }
    }

    private void writeLongs(Vector column, long[] words, long flip) {
        for (int row = 0; row < positions.length; row++) {
            if (!column.isNull(row)) {
                LONGS.set(data, positions[row], words[row] ^ flip);
                positions[row] += Long.BYTES;
            }
        }
    }

    private void writeInts(Vector column, long[] words, int flip) {
        for (int row = 0; row < positions.length; row++) {
            if (!column.isNull(row)) {
                INTS.set(data, positions[row], (int) words[row] ^ flip);
                positions[row] += Integer.BYTES;
            }
        }
    }

    private void writeVariable(BytesVector values, byte invert) {
        for (int row = 0; row < positions.length; row++) {
            if (values.isNull(row)) {
                continue;
            }
            int from = positions[row];
            int to = from + values.length(row);
            System.arraycopy(values.data(), values.offsets()[row], data, from, to - from);
            data[to] = END;
            for (int i = from; invert != 0 && i <= to; i++) {
                data[i] ^= invert;
            }
            positions[row] = to + 1;
        }
    }
}
