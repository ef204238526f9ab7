package io.lakehouse.storage.plain.cell;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Surrogates;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.VectorBuilder;

/** Keeps text as it is. */
final class TextCells extends CellReader {
    private byte[] ascii = new byte[256];

    TextCells(Spelling spelling, Typing typing) {
        super(DataType.VARCHAR, spelling, typing);
    }

    @Override
    public boolean read(char[] chars, int start, int end, VectorBuilder column) {
        append(chars, start, end, column);
        return true;
    }

    @Override
    void append(char[] chars, int from, int to, VectorBuilder column) {
        int length = to - from;
        if (ascii.length < length) {
            ascii = new byte[length];
        }
        int allBits = 0;
        for (int i = 0; i < length; i++) {
            allBits |= chars[from + i];
            ascii[i] = (byte) chars[from + i];
        }
        if (allBits <= Byte.MAX_VALUE) {
            ((BytesVector.Builder) column).append(ascii, 0, length);
        } else {
            // An escape in JSON can name half a character.
            ((BytesVector.Builder) column).append(Surrogates.requirePairs(new String(chars, from, length)));
        }
    }
}
