package io.lakehouse.planner.option;

import io.lakehouse.storage.text.TemporalText;
import io.lakehouse.storage.type.Names;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The values that an option takes.
 *
 * @param expectation completes "expected .." in an error, and describes the values in the manual
 * @param parser throws {@code IllegalArgumentException} on any other text
 */
public record OptionType<T>(String expectation, List<String> choices, Function<String, T> parser) {
    private static final Pattern SIZE = Pattern.compile("(?i)(\\d+(?:\\.\\d+)?) *(?:([KMGT])I?)?B?");
    private static final String SECRET = "a secret, which is never shown";
    private static final String SIZE_PREFIXES = "KMGT";
    private static final int BITS_PER_PREFIX = 10;

    static OptionType<Boolean> bool() {
        return oneOf(List.of("true", "false"), List.of(true, false));
    }

    static <E extends Enum<E>> OptionType<E> enumeration(Class<E> type) {
        List<E> constants = List.of(type.getEnumConstants());
        List<String> names = constants.stream()
                .map(constant -> constant.name().toLowerCase(Locale.ROOT))
                .toList();
        return oneOf(names, constants);
    }

    static OptionType<String> text(String expectation) {
        return new OptionType<>(expectation, List.of(), text -> {
            require(!text.isEmpty());
            return text;
        });
    }

    /** Any text. It is never shown: not in errors, by {@code SHOW}, or in what JDBC reports. */
    static OptionType<Optional<String>> secret() {
        return text(SECRET).optional();
    }

    boolean isSecret() {
        return expectation.equals(SECRET);
    }

    static OptionType<Integer> integer(int min, int max) {
        return new OptionType<>("a whole number from " + min + " to " + max, List.of(), text -> {
            int value = Integer.parseInt(text.strip());
            require(value >= min && value <= max);
            return value;
        });
    }

    static OptionType<Long> size() {
        return new OptionType<>("a size such as 512MB or 4GB", List.of(), OptionType::parseSize);
    }

    static OptionType<Path> directory() {
        return new OptionType<>("a local directory", List.of(), Path::of);
    }

    static OptionType<ZoneId> zone() {
        return new OptionType<>("a zone such as UTC, Europe/Paris or +02:00", List.of(), OptionType::parseZone);
    }

    static OptionType<PointInTime> timestamp() {
        return new OptionType<>("a timestamp such as 2026-06-20 09:00:00", List.of(), text -> {
            TemporalText.Parsed parsed = TemporalText.parseTimestamp(text);
            if (parsed == null) {
                throw new IllegalArgumentException();
            }
            return new PointInTime(parsed);
        });
    }

    static OptionType<Map<String, String>> pairs() {
        return new OptionType<>("key=value pairs separated by commas", List.of(), OptionType::parsePairs);
    }

    /** This type, or no value when the text is empty. */
    OptionType<Optional<T>> optional() {
        return new OptionType<>(
                expectation, choices, text -> text.isEmpty() ? Optional.empty() : Optional.of(parser.apply(text)));
    }

    static OptionType<String> oneOf(String... names) {
        return oneOf(List.of(names), List.of(names));
    }

    private static <T> OptionType<T> oneOf(List<String> names, List<T> values) {
        return new OptionType<>(String.join(" or ", names), names, text -> {
            int index = Names.indexOf(names, text.strip());
            require(index >= 0);
            return values.get(index);
        });
    }

    private static long parseSize(String text) {
        Matcher matcher = SIZE.matcher(text.strip());
        require(matcher.matches());
        String prefix = matcher.group(2);
        int power = prefix == null ? 0 : SIZE_PREFIXES.indexOf(prefix.toUpperCase(Locale.ROOT)) + 1;
        BigDecimal bytes =
                new BigDecimal(matcher.group(1)).multiply(BigDecimal.valueOf(1L << (BITS_PER_PREFIX * power)));
        require(bytes.compareTo(BigDecimal.ONE) >= 0 && bytes.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) <= 0);
        return bytes.longValue();
    }

    private static ZoneId parseZone(String text) {
        try {
            return ZoneId.of(text);
        } catch (DateTimeException e) {
            return ZoneId.getAvailableZoneIds().stream()
                    .filter(text.strip()::equalsIgnoreCase)
                    .findFirst()
                    .map(ZoneId::of)
                    .orElseThrow(() -> new IllegalArgumentException(e));
        }
    }

    private static Map<String, String> parsePairs(String text) {
        Map<String, String> pairs = new LinkedHashMap<>();
        Arrays.stream(text.split(",", -1)).filter(pair -> !pair.isBlank()).forEach(pair -> {
            int equals = pair.indexOf('=');
            require(equals > 0);
            pairs.put(
                    pair.substring(0, equals).strip(),
                    pair.substring(equals + 1).strip());
        });
        return Collections.unmodifiableMap(pairs);
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw new IllegalArgumentException();
        }
    }
}
