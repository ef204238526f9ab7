package io.lakehouse.execution.function.string;

import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Refuses the regular expressions whose case RE2/J cannot fold. It follows each letter through its other cases until it
 * comes back, which never happens for nine old Cyrillic letters, and it does so for every character of a range.
 */
final class CaseFolding {
    private static final int FIRST_ENDLESS = 0x1C80;
    private static final int LAST_ENDLESS = 0x1C88;

    /** RE2/J folds no range that reaches from the first of these to the last. */
    private static final int FIRST_FOLDED = 'A';

    private static final int LAST_FOLDED = 0x1044F;
    private static final int MAX_FOLDED_CHARACTERS = 10_000_000;
    private static final Pattern FLAGS = Pattern.compile("\\(\\?([imsU]*)(?:-([imsU]*))?([:)])");
    private static final Pattern HEXADECIMAL = Pattern.compile("\\\\x(?:\\{0*(\\p{XDigit}{1,6})\\}|(\\p{XDigit}{2}))");
    private static final Pattern NAMED_CLASS =
            Pattern.compile("\\[:\\^?[a-z]+:\\]|\\\\[pP](?:\\{\\^?\\w*\\}|.)|\\\\[dDsSwW]");

    private final String pattern;
    private final Deque<Boolean> outerFolding = new ArrayDeque<>();
    private boolean folds;
    private int position;
    private long foldedCharacters;

    private CaseFolding(String pattern, boolean ignoresCase) {
        this.pattern = pattern;
        this.folds = ignoresCase;
    }

    /** The pattern need not be valid. */
    static void check(String pattern, boolean ignoresCase) {
        if (ignoresCase || pattern.contains("(?")) {
            new CaseFolding(pattern, ignoresCase).readAll();
        }
    }

    private void readAll() {
        while (position < pattern.length()) {
            if (skip("\\Q")) {
                while (position < pattern.length() && !skip("\\E")) {
                    char quoted = pattern.charAt(position++);
                    fold(quoted, quoted);
                }
            } else if (pattern.charAt(position) == '(') {
                openGroup();
            } else if (skip(")")) {
                folds = outerFolding.isEmpty() ? folds : outerFolding.pop();
            } else if (skip("[")) {
                readClass();
            } else {
                int literal = character();
                fold(literal, literal);
            }
        }
    }

    private void openGroup() {
        Matcher flags = here(FLAGS);
        if (!flags.lookingAt()) {
            outerFolding.push(folds);
            position++;
            return;
        }
        if (flags.group(3).equals(":")) {
            outerFolding.push(folds);
        }
        boolean isCleared = flags.group(2) != null && flags.group(2).contains("i");
        folds = !isCleared && (folds || flags.group(1).contains("i"));
        position = flags.end();
    }

    /** A bracket that comes first is a member. */
    private void readClass() {
        skip("^");
        do {
            Matcher named = here(NAMED_CLASS);
            if (named.lookingAt()) {
                position = named.end();
            } else {
                int first = character();
                fold(first, !pattern.startsWith("-]", position) && skip("-") ? character() : first);
            }
        } while (position < pattern.length() && !skip("]"));
    }

    /** An escape that is not hexadecimal stands for some small character, and the largest of ASCII will do for it. */
    private int character() {
        Matcher hexadecimal = here(HEXADECIMAL);
        if (hexadecimal.lookingAt()) {
            position = hexadecimal.end();
            return Integer.parseInt(hexadecimal.group(hexadecimal.group(1) == null ? 2 : 1), 16);
        }
        boolean isEscaped = skip("\\");
        if (position >= pattern.length()) {
            return 0;
        }
        int character = pattern.codePointAt(position);
        position += Character.charCount(character);
        return isEscaped && character < Byte.MAX_VALUE ? Byte.MAX_VALUE : character;
    }

    private void fold(int first, int last) {
        if (!folds || (first <= FIRST_FOLDED && last >= LAST_FOLDED)) {
            return;
        }
        if (first <= LAST_ENDLESS && last >= FIRST_ENDLESS) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    "The regular expression '" + Kernels.abbreviate(pattern)
                            + "' cannot ignore the case of U+1C80 to U+1C88. Put (?-i:..) around the letter or class that"
                            + " includes them");
        }
        foldedCharacters += Math.max(0, Math.min(last, LAST_FOLDED) - first);
        if (foldedCharacters > MAX_FOLDED_CHARACTERS) {
            throw RegexCompiler.tooComplex(pattern);
        }
    }

    private boolean skip(String text) {
        boolean isNext = pattern.startsWith(text, position);
        position += isNext ? text.length() : 0;
        return isNext;
    }

    private Matcher here(Pattern token) {
        return token.matcher(pattern).region(position, pattern.length());
    }
}
