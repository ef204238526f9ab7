package io.lakehouse.execution.function.string;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.ArrayDeque;
import java.util.Deque;

/** Compiles users' patterns, refusing those whose program would be huge. */
final class RegexCompiler {
    private static final int MAX_PROGRAM_SIZE = 200_000;
    private static final int MAX_NESTING = 200;
    private static final int MAX_GROUPS = 1000;
    private static final int MAX_REPEAT_DIGITS = 4;

    private RegexCompiler() {}

    static Pattern compile(String pattern, String flags) {
        checkSize(pattern);
        CaseFolding.check(pattern, flags.contains("i"));
        try {
            return Pattern.compile(
                    pattern, flags.chars().map(RegexCompiler::flag).reduce(0, (all, flag) -> all | flag));
        } catch (PatternSyntaxException e) {
            throw Kernels.invalid(
                    "Invalid regular expression '" + Kernels.abbreviate(pattern) + "': " + e.getDescription());
        } catch (StackOverflowError e) {
            throw tooComplex(pattern);
        }
    }

    /** Compiles a pattern of SIMILAR TO. */
    static Pattern compileSimilar(String pattern, int escape) {
        StringBuilder regex = new StringBuilder();
        boolean escaped = false;
        boolean inClass = false;
        for (int character : pattern.codePoints().toArray()) {
            String text = Character.toString(character);
            if (escaped) {
                regex.append(
                        Character.isLetterOrDigit(character) && character < Byte.MAX_VALUE
                                ? "\\" + text
                                : Pattern.quote(text));
            } else if (character != escape) {
                regex.append(inClass ? text : translate(text));
                inClass = character == '[' || (inClass && character != ']');
            }
            escaped = !escaped && character == escape;
        }
        if (escaped) {
            throw Kernels.invalid("The pattern '" + Kernels.abbreviate(pattern) + "' ends with its escape character");
        }
        return compile(regex.toString(), "s");
    }

    private static String translate(String character) {
        return switch (character) {
            case "%" -> ".*";
            case "_" -> ".";
            case ".", "^", "$", "\\" -> "\\" + character;
            default -> character;
        };
    }

    private static int flag(int letter) {
        return switch (letter) {
            case 'i' -> Pattern.CASE_INSENSITIVE;
            case 's' -> Pattern.DOTALL;
            case 'm' -> Pattern.MULTILINE;
            case 'c', 'g' -> 0;
            default -> throw Kernels.invalid("Unknown regular expression flag '" + (char) letter + "'");
        };
    }

    /** Estimates the size of the program: counted repetitions are unrolled, so nested ones multiply. */
    private static void checkSize(String pattern) {
        Deque<Long> outerSizes = new ArrayDeque<>();
        int groups = 0;
        long size = 0;
        long lastItem = 1;
        boolean escaped = false;
        boolean inClass = false;
        for (int i = 0; i < pattern.length(); i++) {
            char character = pattern.charAt(i);
            boolean isOperator = !escaped && !inClass;
            inClass = escaped ? inClass : character == '[' || (inClass && character != ']');
            escaped = !escaped && character == '\\';
            if (isOperator && character == '(') {
                groups += pattern.startsWith("(?:", i) ? 0 : 1;
                outerSizes.push(size);
                size = 0;
            } else if (isOperator && character == ')' && !outerSizes.isEmpty()) {
                lastItem = size;
                size += outerSizes.pop();
            } else if (isOperator && character == '{') {
                size += lastItem * repeatCount(pattern, i + 1);
            } else {
                lastItem = 1;
                size++;
            }
            if (size > MAX_PROGRAM_SIZE || outerSizes.size() > MAX_NESTING || groups > MAX_GROUPS) {
                throw tooComplex(pattern);
            }
        }
    }

    /** The larger bound of the repetition whose text starts here. */
    private static int repeatCount(String pattern, int from) {
        int largest = 0;
        int bound = 0;
        for (int i = from; i < Math.min(pattern.length(), from + 2 * MAX_REPEAT_DIGITS + 1); i++) {
            char character = pattern.charAt(i);
            if (character != ',' && (character < '0' || character > '9')) {
                break;
            }
            bound = character == ',' ? 0 : bound * 10 + (character - '0');
            largest = Math.max(largest, bound);
        }
        return largest;
    }

    static LakehouseException tooComplex(String pattern) {
        return new LakehouseException(
                ErrorCode.LIMIT_EXCEEDED,
                "The regular expression '" + Kernels.abbreviate(pattern) + "' is too complex");
    }
}
