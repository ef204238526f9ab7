package io.lakehouse.storage.plain.option;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.error.Suggestions;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * The options of one call of a file function or one COPY. Each format asks for those that it knows, and then
 * {@link #refuseUnknown} refuses the rest. Not thread-safe.
 */
public final class FileOptions {
    /** What DuckDB, PostgreSQL and Spark call the same things. */
    private static final Map<String, String> ALIASES = Map.ofEntries(
            Map.entry("delim", "delimiter"),
            Map.entry("sep", "delimiter"),
            Map.entry("separator", "delimiter"),
            Map.entry("null", "nullstr"),
            Map.entry("date_format", "dateformat"),
            Map.entry("timestamp_format", "timestampformat"),
            Map.entry("column_types", "types"),
            Map.entry("dtypes", "types"),
            Map.entry("column_names", "names"),
            Map.entry("codec", "compression"));

    private final String subject;
    private final Map<String, Object> given = new LinkedHashMap<>();
    private final Set<String> known = new TreeSet<>();

    /**
     * Takes the options as they were typed.
     *
     * @param subject what messages call the function or statement
     * @param values by lower-case name, each a string, a list of strings or a map of strings
     */
    public FileOptions(String subject, Map<String, ?> values) {
        this.subject = subject;
        values.forEach((name, value) -> {
            String usual = ALIASES.getOrDefault(name, name);
            if (given.put(usual, value) != null) {
                throw invalid(usual, "is given twice");
            }
        });
    }

    public Optional<String> text(String name) {
        return value(name).map(value -> {
            if (value instanceof String text) {
                return text;
            }
            throw invalid(name, "takes a single value");
        });
    }

    /** One of the words, in lower case. */
    public Optional<String> choice(String name, String... words) {
        return text(name).map(text -> {
            String word = text.toLowerCase(Locale.ROOT);
            if (!List.of(words).contains(word)) {
                throw invalid(name, "takes one of " + String.join(", ", words) + ", not '" + text + "'");
            }
            return word;
        });
    }

    public Optional<Boolean> flag(String name) {
        return text(name).map(text -> switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "on", "1" -> true;
            case "false", "off", "0" -> false;
            default -> throw invalid(name, "takes true or false, not '" + text + "'");
        });
    }

    public Optional<Integer> number(String name, int least) {
        return text(name).map(text -> {
            if (!text.matches("-?\\d{1,9}") || Integer.parseInt(text) < least) {
                throw invalid(name, "takes a whole number from " + least + " to 999999999, not '" + text + "'");
            }
            return Integer.valueOf(text);
        });
    }

    /** Text within one line, in which {@code \t} stands for a tab. */
    public Optional<String> symbol(String name) {
        return text(name).map(text -> {
            if (text.contains("\n") || text.contains("\r")) {
                throw invalid(name, "cannot hold a line break");
            }
            return text.replace("\\t", "\t");
        });
    }

    public Optional<Character> character(String name) {
        return symbol(name).map(text -> {
            if (text.length() != 1) {
                throw invalid(name, "takes one character, not '" + text + "'");
            }
            return text.charAt(0);
        });
    }

    public Optional<Charset> encoding() {
        return text("encoding").map(name -> {
            String usual = name.replaceFirst("(?i)^latin[-_]", "latin").replaceFirst("(?i)^win(?=\\d)", "windows-");
            try {
                return Charset.forName(usual.equalsIgnoreCase("utf-8-sig") ? "UTF-8" : usual);
            } catch (IllegalArgumentException e) {
                throw invalid("encoding", "takes a name such as UTF-8, windows-1252 or Shift_JIS, not '" + name + "'");
            }
        });
    }

    /** A single value counts as a list of one. */
    public List<String> list(String name) {
        Object value = value(name).orElse(List.of());
        if (value instanceof Map) {
            throw invalid(name, "takes a list");
        }
        return value instanceof List<?> items
                ? items.stream().map(String::valueOf).toList()
                : List.of(value.toString());
    }

    public Map<String, String> map(String name) {
        if (!(value(name).orElse(Map.of()) instanceof Map<?, ?> entries)) {
            throw invalid(name, "takes names with types, as in {'id': 'BIGINT'}");
        }
        Map<String, String> texts = new LinkedHashMap<>();
        entries.forEach((key, value) -> texts.put(String.valueOf(key), String.valueOf(value)));
        return texts;
    }

    public void refuseUnknown() {
        for (String name : given.keySet()) {
            if (!known.contains(name)) {
                throw new LakehouseException(
                        ErrorCode.INVALID_ARGUMENT,
                        subject + " has no option '" + name + "'." + Suggestions.didYouMean(name, known) + " It has "
                                + String.join(", ", known));
            }
        }
    }

    public LakehouseException invalid(String name, String problem) {
        return new LakehouseException(
                ErrorCode.INVALID_ARGUMENT, "The option '" + name + "' of " + subject + " " + problem);
    }

    private Optional<Object> value(String name) {
        known.add(name);
        return Optional.ofNullable(given.get(name));
    }
}
