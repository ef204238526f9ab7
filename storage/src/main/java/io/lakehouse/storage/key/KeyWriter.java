package io.lakehouse.storage.key;

import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.WideDecimalVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Appends one column after another to keys whose lengths are known; {@link KeyEncoder} gives the layout. */
final class KeyWriter {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final byte END = 0;
    private static final byte NULL_FIRST = 0;
    private static final byte PRESENT = 1;
    private static final byte NULL_LAST = 2;

    private final byte[] data;
    /** Where each row's next column goes. */
    private final int[] positions;

    KeyWriter(byte[] data, int[] positions) {
        this.data = data;
        this.positions = positions;
    }

    /** Takes a flat column of fixed width, or else the encoded values of one of variable width. */
    void write(Vector column, KeyEncoder.Direction direction) {
        byte nullMarker = direction.nullsFirst() ? NULL_FIRST : NULL_LAST;
        for (int row = 0; row < positions.length; row++) {
            data[positions[row]++] = column.isNull(row) ? nullMarker : PRESENT;
        }
        long invert = direction.ascending() ? 0 : -1;
        if (column instanceof BytesVector values) {
            writeVariable(values, (byte) invert);
        } else if (column instanceof WideDecimalVector decimals) {
            long[] high = new long[positions.length];
            Arrays.setAll(high, decimals::high);
            writeLongs(column, high, Long.MIN_VALUE ^ invert);
            writeLongs(column, decimals.low(), invert);
        } else if (KeyEncoder.width(column.type()) == Integer.BYTES) {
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
