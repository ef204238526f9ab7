package io.lakehouse.execution.function.string;

import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.execution.function.kernel.SizeLimits;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the string functions do to one value. Positions count code points from 1. */
final class Strings {
    private static final int MAX_COMBINING_MARKS = 1000;

    private Strings() {}

    static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    /** The index of the character that has {@code count} before it, kept within the string. */
    private static int offset(String text, long count) {
        return text.offsetByCodePoints(0, (int) Math.max(0, Math.min(count, length(text))));
    }

    private static long position(String text, int index) {
        return index < 0 ? 0 : text.codePointCount(0, index) + 1L;
    }

    static String left(String text, long count) {
        return text.substring(0, offset(text, count < 0 ? length(text) + count : count));
    }

    static long locate(String text, String sought, long start) {
        SizeLimits.checkSearch(text.length(), sought.length());
        return start < 1 || start > length(text) + 1L
                ? 0
                : position(text, text.indexOf(sought, offset(text, start - 1)));
    }

    static long occurrence(String text, String sought, long number) {
        if (number == 0) {
            throw Kernels.invalid("Occurrences are counted from 1, or from -1 at the end");
        }
        SizeLimits.checkSearch(text.length(), sought.length());
        int step = Long.signum(number);
        int index = step > 0 ? -1 : text.length() + 1;
        for (long found = 0; found != number && !sought.isEmpty(); found += step) {
            index = step > 0 ? text.indexOf(sought, index + 1) : text.lastIndexOf(sought, index - 1);
            if (index < 0) {
                return 0;
            }
        }
        return sought.isEmpty() ? 1 : position(text, index);
    }

    static List<String> split(String text, String delimiter, long limit) {
        if (limit < 1) {
            throw Kernels.invalid("The limit of split must be positive, not " + limit);
        }
        SizeLimits.checkSearch(text.length(), delimiter.length());
        List<String> parts = new ArrayList<>();
        int start = 0;
        while (parts.size() + 1L < limit) {
            int end = delimiter.isEmpty() ? nextCharacter(text, start) : text.indexOf(delimiter, start);
            if (end < 0) {
                break;
            }
            SizeLimits.checkElements(parts.size() + 1L);
            parts.add(text.substring(start, end));
            start = end + delimiter.length();
        }
        parts.add(text.substring(start));
        return parts;
    }

    /** The index of the character after the one at {@code index}, or -1 if none follows. */
    private static int nextCharacter(String text, int index) {
        int next = index < text.length() ? text.offsetByCodePoints(index, 1) : index;
        return next < text.length() ? next : -1;
    }

    static @Nullable String splitPart(String text, String delimiter, long number) {
        if (number == 0) {
            throw Kernels.invalid("Parts are counted from 1, or from -1 at the end");
        }
        List<String> parts = split(text, delimiter, Long.MAX_VALUE);
        long index = number < 0 ? parts.size() + number : number - 1;
        return index < 0 || index >= parts.size() ? null : parts.get((int) index);
    }

    static String leadingParts(String text, String delimiter, long count) {
        List<String> parts = delimiter.isEmpty() ? List.of() : split(text, delimiter, Long.MAX_VALUE);
        List<String> kept = count < 0
                ? parts.subList((int) Math.max(0, parts.size() + count), parts.size())
                : parts.subList(0, (int) Math.min(count, parts.size()));
        return String.join(delimiter, kept);
    }

    static String translate(String text, String from, String to) {
        SizeLimits.checkSearch(text.length(), from.length());
        int[] replacements = to.codePoints().toArray();
        StringBuilder result = new StringBuilder();
        text.codePoints().forEach(character -> {
            int place = (int) position(from, from.indexOf(character));
            if (place <= replacements.length) {
                result.appendCodePoint(place == 0 ? character : replacements[place - 1]);
            }
        });
        return result.toString();
    }

    static String overlay(String text, String replacement, long start, long length) {
        if (start < 1 || length < 0) {
            throw Kernels.invalid("Cannot replace " + length + " characters at position " + start);
        }
        String rest = text.substring(offset(text, start - 1));
        return left(text, start - 1) + replacement + rest.substring(offset(rest, length));
    }

    static String repeat(String text, long count) {
        if (count <= 0 || text.isEmpty()) {
            return "";
        }
        SizeLimits.checkBytes(text.length(), count);
        return text.repeat((int) count);
    }

    /** The first {@code count} characters of the text repeated without end. */
    static String cycle(String text, long count) {
        if (count <= 0) {
            return "";
        }
        if (text.isEmpty()) {
            throw Kernels.invalid("The padding must not be empty");
        }
        return repeat(text, count / length(text)) + left(text, count % length(text));
    }

    static String capitalizeWords(String text) {
        StringBuilder result = new StringBuilder(text.length());
        boolean inWord = false;
        for (int character : text.codePoints().toArray()) {
            result.appendCodePoint((inWord ? LetterCase.LOWER : LetterCase.UPPER).convert(character));
            inWord = Character.isLetterOrDigit(character);
        }
        return result.toString();
    }

    static String character(long codePoint) {
        if (codePoint < 0
                || codePoint > Character.MAX_CODE_POINT
                || (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE)) {
            throw Kernels.invalid(codePoint + " is not the code point of a character");
        }
        return Character.toString((int) codePoint);
    }

    static String normalize(String text, String formName) {
        Normalizer.Form form = Arrays.stream(Normalizer.Form.values())
                .filter(candidate -> candidate.name().equalsIgnoreCase(formName))
                .findFirst()
                .orElseThrow(() -> Kernels.invalid("'" + formName + "' is not NFC, NFD, NFKC or NFKD"));
        if (text.length() > MAX_COMBINING_MARKS) {
            checkNormalizable(text, form);
        }
        return Normalizer.normalize(text, form);
    }

    /** One character may become 18, and a run of marks is sorted by insertion. */
    private static void checkNormalizable(String text, Normalizer.Form form) {
        Normalizer.Form decomposed = form == Normalizer.Form.NFKC || form == Normalizer.Form.NFKD
                ? Normalizer.Form.NFKD
                : Normalizer.Form.NFD;
        long length = 0;
        int marks = 0;
        for (int from = 0; from < text.length(); from += MAX_COMBINING_MARKS) {
            String piece = Normalizer.normalize(
                    text.substring(from, Math.min(text.length(), from + MAX_COMBINING_MARKS)), decomposed);
            length = SizeLimits.checkBytes(length + piece.length());
            for (int character : piece.codePoints().toArray()) {
                int type = Character.getType(character);
                boolean isMark = type == Character.NON_SPACING_MARK
                        || type == Character.COMBINING_SPACING_MARK
                        || type == Character.SURROGATE;
                marks = isMark ? marks + 1 : 0;
                if (marks > MAX_COMBINING_MARKS) {
                    throw new LakehouseException(
                            ErrorCode.LIMIT_EXCEEDED,
                            "Cannot normalize more than " + MAX_COMBINING_MARKS + " combining marks in a row");
                }
            }
        }
    }
}
