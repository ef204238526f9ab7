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
        int[] characters = pattern.codePoints().toArray();
        for (int i = 0; i < characters.length; i++) {
            if (characters[i] == '%' || characters[i] == '_') {
                regex.append(characters[i] == '%' ? ".*" : ".");
                continue;
            }
            // Before any other character a backslash is itself, for tools that pass a name unescaped.
            if (characters[i] == '\\' && i + 1 < characters.length && "\\%_".indexOf(characters[i + 1]) >= 0) {
                i++;
            }
            regex.append(Pattern.quote(Character.toString(characters[i])));
        }
        return regex.toString();
    }
}
