package io.lakehouse.storage.plain.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.adoption.Adoption;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.net.URLDecoder;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The partition columns and values in directory names such as {@code year=2026/city=Lima}. */
final class HivePaths {
    private static final String NULL_TEXT = "__HIVE_DEFAULT_PARTITION__";
    private static final Pattern STRAY_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");

    /** What a column is taken for if every value fits, in order of preference. */
    private static final List<DataType> GUESSES = List.of(DataType.INTEGER, DataType.BIGINT, DataType.DATE);

    private HivePaths() {}

    /** The text of each column that the directories of a relative path name, in order; empty for null. */
    static Map<String, String> texts(String path) {
        Map<String, String> texts = new LinkedHashMap<>();
        List<String> segments = List.of(path.split("/", -1));
        for (String directory : segments.subList(0, segments.size() - 1)) {
            int equals = directory.indexOf('=');
            if (equals > 0) {
                String name = unescape(directory.substring(0, equals));
                String text = directory.substring(equals + 1);
                if (texts.put(name, text.equals(NULL_TEXT) ? "" : unescape(text)) != null) {
                    throw Adoption.refusal("the path " + path + " gives '" + name + "' twice");
                }
            }
        }
        return texts;
    }

    private static String unescape(String text) {
        return URLDecoder.decode(STRAY_PERCENT.matcher(text).replaceAll("%25").replace("+", "%2B"), UTF_8);
    }

    static DataType guessType(Collection<String> texts) {
        List<String> present = texts.stream().filter(text -> !text.isEmpty()).toList();
        return GUESSES.stream()
                .filter(type -> !present.isEmpty() && present.stream().allMatch(text -> isSpeltAs(type, text)))
                .findFirst()
                .orElse(DataType.VARCHAR);
    }

    /** A number with a leading zero stays text, since the zero would be lost. */
    private static boolean isSpeltAs(DataType type, String text) {
        return parse(type, text)
                .filter(value ->
                        type.kind() == TypeKind.DATE || value.toString().equals(text))
                .isPresent();
    }

    /** The boxed value; empty if the text is not one of that type. */
    static Optional<Object> parse(DataType type, String text) {
        try {
            return switch (type.kind()) {
                case VARCHAR -> Optional.of(text);
                case TINYINT -> Optional.of((int) Byte.parseByte(text));
                case SMALLINT -> Optional.of((int) Short.parseShort(text));
                case INTEGER -> Optional.of(Integer.valueOf(text));
                case BIGINT -> Optional.of(Long.valueOf(text));
                case DATE -> Optional.of(Math.toIntExact(LocalDate.parse(text).toEpochDay()));
                case BOOLEAN -> text.matches("(?i)true|false") ? Optional.of(Boolean.valueOf(text)) : Optional.empty();
                default -> Optional.empty();
            };
        } catch (NumberFormatException | DateTimeException | ArithmeticException e) {
            return Optional.empty();
        }
    }
}
