package io.lakehouse.storage.plain;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Translates one segment of a file pattern to a regular expression. */
final class GlobSegment {
    private final StringBuilder regex = new StringBuilder();
    private boolean inClass;
    private int openBraces;

    private GlobSegment() {}

    static Pattern compile(String segment) {
        GlobSegment translation = new GlobSegment();
        segment.codePoints().forEach(translation::add);
        try {
            return Pattern.compile(translation.regex.toString(), Pattern.DOTALL);
        } catch (PatternSyntaxException e) {
            throw new LakehouseException(ErrorCode.INVALID_ARGUMENT, "Not a valid file pattern: " + segment, e);
        }
    }

    private void add(int character) {
        regex.append(inClass ? insideClass(character) : outsideClass(character));
    }

    private String insideClass(int character) {
        inClass = character != ']';
        return switch (character) {
            case ']', '-' -> Character.toString(character);
            case '!' -> regex.charAt(regex.length() - 1) == '[' ? "^" : quote(character);
            default -> quote(character);
        };
    }

    private String outsideClass(int character) {
        if (character == '{') {
            openBraces++;
            return "(?:";
        }
        if (character == '}' && openBraces > 0) {
            openBraces--;
            return ")";
        }
        inClass = character == '[';
        return switch (character) {
            case '*' -> ".*";
            case '?' -> ".";
            case '[' -> "[";
            case ',' -> openBraces > 0 ? "|" : quote(character);
            default -> quote(character);
        };
    }

    private static String quote(int character) {
        return "\\x{" + Integer.toHexString(character) + "}";
    }
}
