package io.lakehouse.jdbc.internal.metadata;

import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A JDBC search pattern: {@code %} and {@code _}, escaped by a backslash. Null matches every name. */
final class NamePattern {
    private NamePattern() {}

    /** The matching items. As in SQL, case is ignored only if no name matches with it. */
    static <T> List<T> select(@Nullable String pattern, List<T> items, Function<T, String> name) {
        if (pattern == null) {
            return items;
        }
        String regex = toRegex(pattern);
        List<T> exact = matching(Pattern.compile(regex, Pattern.DOTALL), items, name);
        int anyCase = Pattern.DOTALL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE;
        return exact.isEmpty() ? matching(Pattern.compile(regex, anyCase), items, name) : exact;
    }

    /** The pattern that matches just this name. */
    static @Nullable String literal(@Nullable String name) {
        return name == null ? null : name.replaceAll("[\\\\%_]", "\\\\$0");
    }

    private static <T> List<T> matching(Pattern regex, List<T> items, Function<T, String> name) {
        return items.stream()
                .filter(item -> regex.matcher(name.apply(item)).matches())
                .toList();
    }

    private static String toRegex(String pattern) {
        StringBuilder regex = new StringBuilder();
        boolean escaped = false;
        for (int character : pattern.codePoints().toArray()) {
            if (escaped || "\\%_".indexOf(character) < 0) {
                regex.append(Pattern.quote(Character.toString(character)));
            } else if (character != '\\') {
                regex.append(character == '%' ? ".*" : ".");
            }
            escaped = !escaped && character == '\\';
        }
        return regex.toString();
    }
}
