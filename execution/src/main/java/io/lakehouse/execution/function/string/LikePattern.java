package io.lakehouse.execution.function.string;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.execution.function.kernel.Kernels;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A LIKE pattern, as the segments between its {@code %} signs. The first is anchored at the start of the text and the
 * last at its end. Each other one takes its leftmost match, so there is no backtracking.
 */
final class LikePattern {
    /** Stands for {@code _} in a segment. No UTF-8 text has this byte. */
    private static final byte ANY_CHARACTER = (byte) 0xFF;

    static final int NO_ESCAPE = -1;

    /** A segment with {@code _} is tried at each position. Up to this length that is cheap enough on any text. */
    private static final int SHORT_SEGMENT_BYTES = 64;

    private static final long MAX_STEPS = 2_000_000_000L;

    private final String pattern;
    private final Segment[] segments;

    /** The length of the longest segment that is tried at each position. */
    private final int stepsPerByte;

    LikePattern(String pattern, int escape) {
        List<Segment> parsed = new ArrayList<>();
        ByteArrayOutputStream segment = new ByteArrayOutputStream();
        boolean escaped = false;
        for (int character : pattern.codePoints().toArray()) {
            if (!escaped && character == escape) {
                escaped = true;
                continue;
            }
            if (!escaped && character == '%') {
                parsed.add(new Segment(segment.toByteArray()));
                segment.reset();
            } else if (!escaped && character == '_') {
                segment.write(ANY_CHARACTER);
            } else {
                segment.writeBytes(Character.toString(character).getBytes(UTF_8));
            }
            escaped = false;
        }
        if (escaped) {
            throw Kernels.invalid(
                    "The LIKE pattern '" + Kernels.abbreviate(pattern) + "' ends with its escape character");
        }
        parsed.add(new Segment(segment.toByteArray()));
        this.pattern = pattern;
        segments = parsed.toArray(Segment[]::new);
        stepsPerByte = IntStream.range(1, segments.length - 1)
                .filter(i -> !segments[i].isLiteral)
                .map(i -> segments[i].bytes.length)
                .max()
                .orElse(0);
    }

    /** Whether one long text may take seconds. */
    boolean isCostly() {
        return stepsPerByte > SHORT_SEGMENT_BYTES;
    }

    /** The character that an ESCAPE clause names; an empty one names none. */
    static int escapeCharacter(String escape) {
        if (escape.codePointCount(0, escape.length()) > 1) {
            throw Kernels.invalid("An escape must be one character, not '" + Kernels.abbreviate(escape) + "'");
        }
        return escape.isEmpty() ? NO_ESCAPE : escape.codePointAt(0);
    }

    boolean matches(byte[] data, int from, int to) {
        if (isCostly() && (long) stepsPerByte * (to - from) > MAX_STEPS) {
            throw MeteredText.tooCostly(pattern, to - from);
        }
        int position = segments[0].matchAt(data, from, to);
        if (segments.length == 1) {
            return position == to;
        }
        for (int i = 1; i < segments.length - 1 && position >= 0; i++) {
            position = segments[i].find(data, position, to);
        }
        return position >= 0 && segments[segments.length - 1].endsText(data, position, to);
    }

    /** A run of literal characters and {@code _} signs. Searches give the end of the match, or -1. */
    private static final class Segment {
        private final byte[] bytes;
        private final boolean isLiteral;
        private final int characters;

        Segment(byte[] bytes) {
            this.bytes = bytes;
            this.isLiteral = IntStream.range(0, bytes.length).noneMatch(i -> bytes[i] == ANY_CHARACTER);
            this.characters = Utf8.countCharacters(bytes, 0, bytes.length);
        }

        int matchAt(byte[] data, int from, int to) {
            int position = from;
            for (byte wanted : bytes) {
                if (position == to || (wanted != ANY_CHARACTER && wanted != data[position])) {
                    return -1;
                }
                position = wanted == ANY_CHARACTER ? Utf8.skip(data, position, to, 1) : position + 1;
            }
            return position;
        }

        int find(byte[] data, int from, int to) {
            if (isLiteral) {
                int start = Utf8.indexOf(data, from, to, bytes);
                return start < 0 ? -1 : start + bytes.length;
            }
            for (int start = from; start < to; start = Utf8.skip(data, start, to, 1)) {
                int end = matchAt(data, start, to);
                if (end >= 0) {
                    return end;
                }
            }
            return -1;
        }

        boolean endsText(byte[] data, int from, int to) {
            int start = isLiteral ? to - bytes.length : Utf8.skipBack(data, from, to, characters);
            return start >= from && matchAt(data, start, to) == to;
        }
    }
}
