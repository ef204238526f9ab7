package io.lakehouse.storage.delta.action;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.io.Locations;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.regex.Pattern;

/** Converts between locations and the URIs, relative or absolute, by which the log names files. */
public final class LogPaths {
    private static final Pattern ABSOLUTE = Pattern.compile("/|[A-Za-z][A-Za-z0-9+.-]*:/");
    private static final Pattern FILE_SCHEME = Pattern.compile("^file:(//(localhost)?(?=/))?");
    private static final Pattern STRAY_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");

    private LogPaths() {}

    public static String resolve(String directory, String uri) {
        if (ABSOLUTE.matcher(uri).lookingAt()) {
            return decode(FILE_SCHEME.matcher(uri).replaceFirst(""));
        }
        return Locations.child(directory, decode(uri));
    }

    /** The URI of a location: relative if it lies below the directory, and else absolute. */
    public static String relativize(String directory, String location) {
        if (Locations.isInside(location, directory)) {
            return encode(location.substring(Locations.child(directory, "").length()));
        }
        int path = location.indexOf("://");
        if (path > 0 && !location.startsWith("/")) {
            return location.substring(0, path + 1) + encode(location.substring(path + 1));
        }
        return (location.startsWith("/") ? "file:" : "file:/") + encode(location);
    }

    private static String encode(String path) {
        return URLEncoder.encode(path, UTF_8)
                .replace("+", "%20")
                .replace("%2F", "/")
                .replace("%3D", "=");
    }

    /** Unlike in a form, a plus sign in a URI stands for itself. */
    private static String decode(String uri) {
        if (uri.indexOf('%') < 0) {
            return uri;
        }
        return URLDecoder.decode(STRAY_PERCENT.matcher(uri).replaceAll("%25").replace("+", "%2B"), UTF_8);
    }
}
