package io.lakehouse.execution.function.string;

import io.lakehouse.execution.function.kernel.Invocation;
import io.lakehouse.execution.function.kernel.Kernel;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.Vector;
import java.util.Arrays;

/** Changes case one code point at a time, whatever the locale, so that a string keeps its number of characters. */
enum LetterCase implements Kernel {
    LOWER('A', 'Z'),
    UPPER('a', 'z');

    private static final int ASCII_CASE_BIT = 0x20;

    private final char firstChanged;
    private final char lastChanged;

    LetterCase(char firstChanged, char lastChanged) {
        this.firstChanged = firstChanged;
        this.lastChanged = lastChanged;
    }

    @Override
    public Vector apply(Invocation call) {
        return convert(call.bytes(0)).slice(0, call.size());
    }

    BytesVector convert(BytesVector strings) {
        if (Utf8.isAscii(strings)) {
            return convertAscii(strings);
        }
        BytesVector.Builder result = new BytesVector.Builder(strings.type(), strings.size());
        for (int row = 0; row < strings.size(); row++) {
            result.appendValue(strings.isNull(row) ? null : convert(strings.string(row)));
        }
        return result.build();
    }

    String convert(String text) {
        StringBuilder result = new StringBuilder(text.length());
        text.codePoints().forEach(character -> result.appendCodePoint(convert(character)));
        return result.toString();
    }

    int convert(int character) {
        return this == LOWER ? Character.toLowerCase(character) : Character.toUpperCase(character);
    }

    private BytesVector convertAscii(BytesVector strings) {
        int first = strings.offsets()[0];
        byte[] data = Arrays.copyOfRange(strings.data(), first, strings.offsets()[strings.size()]);
        for (int i = 0; i < data.length; i++) {
            int outside = ((data[i] - firstChanged) | (lastChanged - data[i])) >> 31;
            data[i] = (byte) (data[i] ^ (~outside & ASCII_CASE_BIT));
        }
        int[] offsets = new int[strings.size() + 1];
        Arrays.setAll(offsets, row -> strings.offsets()[row] - first);
        return new BytesVector(strings.type(), strings.size(), offsets, data, strings.validity());
    }
}
