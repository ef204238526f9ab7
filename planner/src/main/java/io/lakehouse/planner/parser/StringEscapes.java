package io.lakehouse.planner.parser;

import io.lakehouse.storage.type.Surrogates;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values of string literals: plain ones, {@code E'..'} with C's escapes, and {@code U&'..'} with code points. */
final class StringEscapes {
    private static final Pattern C_ESCAPE = Pattern.compile(
            "''|\\\\(?:u(\\p{XDigit}{4})|U(\\p{XDigit}{8})|x(\\p{XDigit}{1,2})|(?<octal>[0-7]{1,3})|(?<other>[^uU]))|\\\\");
    private static final Pattern UNICODE_ESCAPE =
            Pattern.compile("''|\\\\(?:(\\p{XDigit}{4})|\\+(\\p{XDigit}{6})|(?<other>\\\\))|\\\\");
    private static final String CONTROL_LETTERS = "bfnrt";
    private static final String CONTROL_CHARACTERS = "\b\f\n\r\t";
    private static final int OCTAL = 8;
    private static final int HEXADECIMAL = 16;

    private StringEscapes() {}

    /** The value of what stands between the quotes, or null if it has a bad escape or half a surrogate pair. */
    static @Nullable String decode(String prefix, String content) {
        String value = switch (prefix) {
            case "E" -> unescape(C_ESCAPE, content);
            case "U" -> unescape(UNICODE_ESCAPE, content);
            default -> content.replace("''", "'");
        };
        return value != null && Surrogates.indexOfUnpaired(value) < 0 ? value : null;
    }

    private static @Nullable String unescape(Pattern escapes, String content) {
        StringBuilder value = new StringBuilder();
        Matcher escape = escapes.matcher(content);
        int copied = 0;
        while (escape.find()) {
            long codePoint = codePoint(escape);
            if (codePoint < 0 || codePoint > Character.MAX_CODE_POINT) {
                return null;
            }
            value.append(content, copied, escape.start()).appendCodePoint((int) codePoint);
            copied = escape.end();
        }
        return value.append(content, copied, content.length()).toString();
    }

    private static long codePoint(Matcher escape) {
        if (escape.group().equals("''")) {
            return '\'';
        }
        String other = escape.group("other");
        if (other != null) {
            int control = CONTROL_LETTERS.indexOf(other);
            return control < 0 ? other.codePointAt(0) : CONTROL_CHARACTERS.charAt(control);
        }
        if (escape.pattern().equals(C_ESCAPE) && escape.group("octal") != null) {
            return Long.parseLong(escape.group("octal"), OCTAL);
        }
        for (int group = 1; group <= escape.groupCount(); group++) {
            if (escape.group(group) != null) {
                return Long.parseLong(escape.group(group), HEXADECIMAL);
            }
        }
        return -1;
    }
}
