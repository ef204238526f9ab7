package io.lakehouse.storage.hudi.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.bytes.ByteWriter;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.BytesVector;

/** Builds a VARCHAR vector from parts of each value, with no object for a row. */
final class TextColumn {
    private static final int RADIX = 10;
    private static final int MAX_DIGITS = 20;

    private final ByteWriter data = new ByteWriter(0);
    private final byte[] digits = new byte[MAX_DIGITS];
    private final int[] offsets;
    private int size;

    TextColumn(int rowCount) {
        offsets = new int[rowCount + 1];
    }

    /** The prefix, followed in each row by the next number. */
    static BytesVector numbered(String prefix, long first, int rowCount) {
        byte[] start = prefix.getBytes(UTF_8);
        TextColumn column = new TextColumn(rowCount);
        for (int row = 0; row < rowCount; row++) {
            column.append(start);
            column.append(first + row);
            column.endRow();
        }
        return column.build();
    }

    void append(byte[] text) {
        data.write(text);
    }

    void append(BytesVector values, int row) {
        data.write(values.data(), values.offsets()[row], values.length(row));
    }

    void append(long number) {
        int start = MAX_DIGITS;
        long rest = number;
        do {
            digits[--start] = (byte) ('0' + Math.abs(rest % RADIX));
            rest /= RADIX;
        } while (rest != 0);
        if (number < 0) {
            digits[--start] = '-';
        }
        data.write(digits, start, MAX_DIGITS - start);
    }

    /** The bytes of all rows so far. */
    int length() {
        return data.size();
    }

    void endRow() {
        offsets[++size] = data.size();
    }

    BytesVector build() {
        return new BytesVector(DataType.VARCHAR, size, offsets, data.array(), null);
    }
}
