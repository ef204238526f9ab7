package io.lakehouse.sqllogic.damage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Random changes to a file's bytes, biased towards the values that break lengths, counts and offsets. */
final class Mutations {
    /** The extremes of fixed-width integers in both byte orders, and of varints. */
    private static final List<String> EXTREME_BYTES = List.of(
            "00",
            "01",
            "7f",
            "80",
            "ff",
            "00000000",
            "ffffffff",
            "ffffff7f",
            "7fffffff",
            "00000080",
            "ffffff0f",
            "0fffffff",
            "feffff7f",
            "feffffff07",
            "feffffff0f",
            "ffffffffffffff7f",
            "7fffffffffffffff",
            "feffffffffffffffff01");

    private static final List<String> EXTREME_VALUES = List.of(
            "null",
            "true",
            "0",
            "-1",
            "2",
            "1.5",
            "2147483647",
            "9223372036854775807",
            "-9223372036854775808",
            "1e999999999",
            "\"\"",
            "\"x\"",
            "\"-1\"",
            "\"1e999999999\"",
            "\"%\"",
            "\"\\u0000\"",
            "[]",
            "[null]",
            "{}");

    /** A number or a string without escapes, as a member's value. Also matches in JSON that a string holds. */
    private static final Pattern VALUE = Pattern.compile("(?<=[:=\\[]) ?(?:-?\\d+|\"[^\"\\\\]*\"|true|false)");

    private static final int LONGEST_RANGE = 40;

    private final Random random;

    Mutations(Random random) {
        this.random = random;
    }

    /** Any change. Most fall at or after {@code focus}. */
    byte[] any(byte[] original, int focus) {
        int position = random.nextInt(random.nextInt(4) == 0 ? 0 : focus, original.length);
        int end = Math.min(original.length, position + random.nextInt(1, LONGEST_RANGE));
        if ((original[0] == '{' || original[0] == '#') && original[1] != 'H' && random.nextBoolean()) {
            return withOtherValue(original);
        }
        return switch (random.nextInt(12)) {
            case 0 -> Arrays.copyOf(original, position);
            case 1 -> splice(original, position, end, new byte[0]);
            case 2 -> splice(original, position, position, Arrays.copyOfRange(original, position, end));
            case 3 -> overwrite(overwrite(original, position, original.length), end - 1, original.length);
            default -> overwrite(original, position, original.length);
        };
    }

    /** Changes a few bytes from {@code position} on, and none at or after {@code limit}. */
    byte[] overwrite(byte[] original, int position, int limit) {
        byte[] patch = switch (random.nextInt(5)) {
            case 0 -> new byte[] {(byte) (original[position] ^ 1 << random.nextInt(Byte.SIZE))};
            case 1 -> new byte[] {(byte) (original[position] + random.nextInt(-2, 3))};
            case 2 -> new byte[] {(byte) random.nextInt()};
            default -> HexFormat.of().parseHex(pick(EXTREME_BYTES));
        };
        byte[] content = original.clone();
        System.arraycopy(patch, 0, content, position, Math.min(patch.length, limit - position));
        return content;
    }

    /** Keeps JSON well-formed, so that the damage reaches the code behind the parser. */
    private byte[] withOtherValue(byte[] original) {
        List<MatchResult> values =
                VALUE.matcher(new String(original, ISO_8859_1)).results().toList();
        if (values.isEmpty()) {
            return new byte[0];
        }
        MatchResult value = pick(values);
        String other = random.nextInt(4) == 0 ? pick(values).group() : pick(EXTREME_VALUES);
        return splice(original, value.start(), value.end(), other.getBytes(ISO_8859_1));
    }

    private static byte[] splice(byte[] original, int from, int to, byte[] inserted) {
        byte[] content = Arrays.copyOf(original, original.length - (to - from) + inserted.length);
        System.arraycopy(inserted, 0, content, from, inserted.length);
        System.arraycopy(original, to, content, from + inserted.length, original.length - to);
        return content;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
