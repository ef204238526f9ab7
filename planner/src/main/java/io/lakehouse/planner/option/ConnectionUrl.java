package io.lakehouse.planner.option;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The parts of {@code jdbc:lakehouse:location?name=value&..}. The location is taken as it is written. Options are
 * percent-decoded, but a {@code +} stays, since zones and keys contain it.
 */
public record ConnectionUrl(String location, Map<String, String> options) {
    public static final String PREFIX = "jdbc:lakehouse:";

    private static final Pattern SECRET_OPTION = Pattern.compile("(?i).*(secret|token|credential|password).*");

    public static boolean accepts(@Nullable String url) {
        return url != null && url.regionMatches(true, 0, PREFIX, 0, PREFIX.length());
    }

    /** The prefix may be left out. */
    public static ConnectionUrl parse(String url) {
        Map<String, String> options = new LinkedHashMap<>();
        for (String pair : pairsOf(url)) {
            String[] sides = pair.split("=", 2);
            if (sides.length == 1) {
                throw noValue(pair, options.size() + 1);
            }
            options.put(sides[0], decode(sides[0], sides[1]));
        }
        String location = url.substring(accepts(url) ? PREFIX.length() : 0).split("\\?", 2)[0];
        return new ConnectionUrl(location, options);
    }

    /** The text that a URL or the properties give to each option, by its name, whether or not the option takes it. */
    public static Map<String, String> uncheckedOptions(String url, @Nullable Properties properties) {
        Map<String, String> given = new HashMap<>();
        BiConsumer<String, String> note =
                (name, text) -> Options.find(name).ifPresent(option -> given.put(option.name(), text));
        textsOf(properties).forEach(note);
        given.values().removeIf(String::isEmpty);
        for (String pair : pairsOf(url)) {
            try {
                parse("?" + pair).options().forEach(note);
            } catch (LakehouseException unreadable) {
                // Connecting reports it.
            }
        }
        return given;
    }

    private static List<String> pairsOf(String url) {
        String query = url.contains("?") ? url.substring(url.indexOf('?') + 1) : "";
        return Arrays.stream(query.split("&", -1))
                .filter(pair -> !pair.isEmpty())
                .toList();
    }

    /** What is not an option's name may be the rest of a secret that has a {@code &} in it. */
    private static LakehouseException noValue(String text, int position) {
        String which =
                Options.find(text).isPresent() ? "The URL option '" + text + "'" : "Option " + position + " of the URL";
        return new LakehouseException(
                ErrorCode.INVALID_OPTION, which + " needs a value: write name=value, and a & within a value as %26");
    }

    private static String decode(String name, String value) {
        try {
            return URLDecoder.decode(value.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            // The cause would quote the value, which may be a secret.
            throw new LakehouseException(
                    ErrorCode.INVALID_OPTION, "The URL option '" + name + "' has a stray %: write it as %25");
        }
    }

    public Settings settings(@Nullable Properties properties) {
        return Settings.of(options, textsOf(properties));
    }

    private static Map<String, String> textsOf(@Nullable Properties properties) {
        Map<String, String> given = new HashMap<>();
        if (properties != null) {
            properties.stringPropertyNames().forEach(name -> given.put(name, properties.getProperty(name)));
            properties.forEach((name, value) -> given.put(name.toString(), value.toString()));
        }
        return given;
    }

    private static boolean isSecret(String name) {
        return SECRET_OPTION.matcher(name).matches()
                || Options.find(name).filter(Option::isSecret).isPresent();
    }

    /** The URL without its secrets. */
    @Override
    public String toString() {
        String query = options.entrySet().stream()
                .filter(option -> !isSecret(option.getKey()))
                .map(option -> option.getKey() + "="
                        + option.getValue().replace("%", "%25").replace("&", "%26"))
                .collect(joining("&"));
        return PREFIX + location + (query.isEmpty() ? "" : "?" + query);
    }
}
