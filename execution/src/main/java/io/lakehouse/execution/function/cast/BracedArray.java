package io.lakehouse.execution.function.cast;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's text of an array of one dimension, such as <code>{1, NULL, "a, b"}</code>. */
final class BracedArray {
    private static final Pattern ELEMENT =
            Pattern.compile("\\s*+(?:\"((?:[^\"\\\\]++|\\\\.)*+)\"\\s*+|([^,\"{}\\\\]++))(,|\\z)", Pattern.DOTALL);
    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)", Pattern.DOTALL);

    private BracedArray() {}

    /** The text of each element; null if the whole is not of this form. */
    static @Nullable List<@Nullable String> parse(String text) {
        String whole = text.strip();
        if (!whole.startsWith("{") || !whole.endsWith("}")) {
            return null;
        }
        String inside = whole.substring(1, whole.length() - 1);
        List<@Nullable String> elements = new ArrayList<>();
        Matcher element = ELEMENT.matcher(inside);
        boolean more = !inside.isBlank();
        while (more) {
            if (!element.lookingAt()) {
                return null;
            }
            String quoted = element.group(1);
            elements.add(
                    quoted == null
                            ? bare(element.group(2).strip())
                            : ESCAPE.matcher(quoted).replaceAll("$1"));
            more = !element.group(3).isEmpty();
            element.region(element.end(), inside.length());
        }
        return elements;
    }

    private static @Nullable String bare(String word) {
        return word.equalsIgnoreCase("NULL") ? null : word;
    }
}
