package io.lakehouse.storage.key;

import io.lakehouse.storage.bytes.LittleEndian;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.variant.CanonicalVariant;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.DoubleVector;
import io.lakehouse.storage.vector.ListVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Encodes rows as byte strings whose unsigned order is the rows' order, and which are equal exactly when the rows are
 * not distinct. No encoded row is a prefix of another. Nulls inside nested values are highest. Thread-safe.
 *
 * <p>Each column is a marker that places nulls, followed, unless it is null, by its value, inverted if descending:
 *
 * <ul>
 *   <li>a number is big-endian with its sign flipped;
 *   <li>a string ends with 0, and its bytes 0 and 1 are written as 1, 1 and 1, 2;
 *   <li>a list is its elements, each with a marker, and then 0;
 *   <li>a struct is its fields, each with a marker;
 *   <li>a map is the list of its entries in order, and a variant the string of its {@link CanonicalVariant} form.
 * </ul>
 */
public final class KeyEncoder {
    /** Gives -0.0 the key of 0.0, as SQL compares them. */
    public static final KeyEncoder SQL = new KeyEncoder(false);
    /** Puts -0.0 before 0.0, as partition values and equality deletes do. */
    public static final KeyEncoder EXACT = new KeyEncoder(true);

    private static final byte ESCAPE = 1;
    private static final Direction INSIDE_NESTED_VALUES = new Direction(true, false);

    private final boolean signedZeros;

    /** How one column orders its rows. */
    public record Direction(boolean ascending, boolean nullsFirst) {
        public static final Direction ASCENDING = new Direction(true, true);
    }

    private KeyEncoder(boolean signedZeros) {
        this.signedZeros = signedZeros;
    }

    /** Ascending keys, as a vector with no nulls. */
    public BytesVector encode(Batch batch) {
        return encode(batch, Collections.nCopies(batch.columns().size(), Direction.ASCENDING));
    }

    private BytesVector encodeParts(Batch parts) {
        return encode(parts, Collections.nCopies(parts.columns().size(), INSIDE_NESTED_VALUES));
    }

    /** Takes a direction for each column. */
    public BytesVector encode(Batch batch, List<Direction> directions) {
        int size = batch.size();
        int[] offsets = new int[size + 1];
        List<Vector> columns = new ArrayList<>();
        for (Vector column : batch.columns()) {
            Vector prepared = prepare(column.flatten());
            addLengths(prepared, offsets);
            columns.add(prepared);
        }
        long end = 0;
        for (int row = 0; row < size; row++) {
            end += offsets[row + 1];
            offsets[row + 1] = (int) end;
        }
        byte[] data = newArray(end);
        KeyWriter writer = new KeyWriter(data, Arrays.copyOf(offsets, size));
        for (int i = 0; i < columns.size(); i++) {
            writer.write(columns.get(i), directions.get(i));
        }
        return new BytesVector(DataType.VARBINARY, size, offsets, data, null);
    }

    /** A flat column as something that {@link #compare} orders rightly, with its nulls. Strings need no encoding. */
    public BytesVector comparable(Vector column) {
        return column instanceof BytesVector strings
                ? canonical(strings)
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
            return Long.reverseBytes(LittleEndian.getLong(bytes, from));
        }
        long prefix = 0;
        for (int i = from; i < to; i++) {
            prefix |= Byte.toUnsignedLong(bytes[i]) << (Long.SIZE - Byte.SIZE * (i - from + 1));
        }
        return prefix;
    }

    /** The length of every value of the type, or 0 if that varies. */
    static int width(DataType type) {
        return switch (type.layout()) {
            case BOOLEAN, INT -> Integer.BYTES;
            case LONG, DOUBLE -> Long.BYTES;
            case WIDE_DECIMAL -> 2 * Long.BYTES;
            case BYTES, LIST, STRUCT -> 0;
        };
    }

    private Vector prepare(Vector column) {
        if (signedZeros && column instanceof DoubleVector doubles) {
            long[] words = new long[column.size()];
            Arrays.setAll(words, row -> Words.ofExactDouble(doubles.values()[row]));
            return new LongVector(DataType.BIGINT, words.length, words, column.validity());
        }
        return width(column.type()) > 0 ? column : variableValues(column);
    }

    private static byte[] newArray(long length) {
        if (length > Integer.MAX_VALUE - Long.SIZE) {
            throw new LakehouseException(ErrorCode.LIMIT_EXCEEDED, "The keys of one batch would pass 2 GB");
        }
        return new byte[(int) length];
    }

    /** The encoded values of a column of variable width, less the 0 that ends each. */
    private Vector variableValues(Vector column) {
        if (column instanceof BytesVector strings) {
            return escape(canonical(strings));
        }
        if (column instanceof ListVector lists) {
            BytesVector parts = encodeParts(Batch.of(lists.elements()));
            BytesVector elements = lists.type().kind() == TypeKind.MAP ? sortedWithinRows(parts, lists) : parts;
            int[] offsets = new int[lists.size() + 1];
            Arrays.setAll(offsets, row -> elements.offsets()[lists.offsets()[row]]);
            return new BytesVector(DataType.VARBINARY, lists.size(), offsets, elements.data(), lists.validity());
        }
        return encodeParts(new Batch(((StructVector) column).children(), column.size()))
                .masked(column.validity());
    }

    private static BytesVector canonical(BytesVector values) {
        if (values.type().kind() != TypeKind.VARIANT) {
            return values;
        }
        BytesVector.Builder canonical = new BytesVector.Builder(values.type(), values.size());
        for (int row = 0; row < values.size(); row++) {
            canonical.appendValue(values.value(row) instanceof Bytes variant ? CanonicalVariant.of(variant) : null);
        }
        return canonical.build();
    }

    private static BytesVector sortedWithinRows(BytesVector entries, ListVector maps) {
        Integer[] order = new Integer[entries.size()];
        Arrays.setAll(order, entry -> entry);
        Comparator<Integer> byKey = (left, right) -> compare(entries, left, entries, right);
        for (int row = 0; row < maps.size(); row++) {
            Arrays.sort(order, maps.offsets()[row], maps.offsets()[row + 1], byKey);
        }
        return (BytesVector)
                entries.gather(Arrays.stream(order).mapToInt(Integer::intValue).toArray(), order.length)
                        .flatten();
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
        byte[] escaped = newArray((long) offsets[size] - offsets[0] + escapes);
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
}
