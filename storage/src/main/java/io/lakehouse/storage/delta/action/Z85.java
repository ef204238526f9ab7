package io.lakehouse.storage.delta.action;

import io.lakehouse.storage.json.Json;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** ZeroMQ's base 85, in which five characters stand for four big-endian bytes. */
public final class Z85 {
    private static final String DIGITS =
            "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#";
    private static final int GROUP = 5;

    private Z85() {}

    /** Pads the bytes with zeros to a multiple of four. */
    public static String encode(byte[] bytes) {
        int groups = (bytes.length + Integer.BYTES - 1) / Integer.BYTES;
        ByteBuffer words = ByteBuffer.wrap(Arrays.copyOf(bytes, groups * Integer.BYTES));
        char[] text = new char[groups * GROUP];
        for (int start = 0; start < text.length; start += GROUP) {
            long word = Integer.toUnsignedLong(words.getInt());
            for (int i = GROUP - 1; i >= 0; i--) {
                text[start + i] = DIGITS.charAt((int) (word % DIGITS.length()));
                word /= DIGITS.length();
            }
        }
        return new String(text);
    }

    static byte[] decode(String text) {
        if (text.length() % GROUP != 0 || text.chars().anyMatch(digit -> DIGITS.indexOf(digit) < 0)) {
            throw Json.corrupt("a deletion vector's descriptor is not valid Z85");
        }
        ByteBuffer words = ByteBuffer.allocate(text.length() / GROUP * Integer.BYTES);
        for (int start = 0; start < text.length(); start += GROUP) {
            int word = 0;
            for (int i = 0; i < GROUP; i++) {
                word = word * DIGITS.length() + DIGITS.indexOf(text.charAt(start + i));
            }
            words.putInt(word);
        }
        return words.array();
    }
}
