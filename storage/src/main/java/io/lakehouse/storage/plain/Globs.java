package io.lakehouse.storage.plain;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.Listing;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.StoredObject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds files by pattern. Within one segment of a path, {@code *} matches any text, {@code ?} one character,
 * {@code [a-z]} and {@code [!a-z]} one of a class, and <code>{a,b}</code> either text; a segment {@code **} matches any
 * number of directories. A wildcard never matches a name's leading dot or underscore, which marks bookkeeping files.
 */
public final class Globs {
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");
    private static final String ANY_DEPTH = "**";

    private final ObjectStore store;
    private final List<String> segments;
    private final Map<String, StoredObject> found = new TreeMap<>();
    private final Set<String> visited = new HashSet<>();

    private Globs(ObjectStore store, List<String> segments) {
        this.store = store;
        this.segments = segments;
    }

    /** The matching files, sorted by location. A file whose name is the pattern itself wins. Fails if none matches. */
    public static List<StoredObject> expand(ObjectStore store, String pattern) {
        Matcher wildcard = WILDCARD.matcher(pattern);
        List<StoredObject> files = store.stat(pattern).stream().toList();
        if (files.isEmpty() && wildcard.find()) {
            int slash = pattern.lastIndexOf('/', wildcard.start());
            files = under(store, slash < 0 ? "." : pattern.substring(0, slash + 1), pattern.substring(slash + 1));
        }
        if (files.isEmpty()) {
            throw new LakehouseException(ErrorCode.FILE_NOT_FOUND, "No file matches " + pattern);
        }
        return files;
    }

    /** A pattern up to the last slash before any wildcard, with that slash. */
    static String fixedDirectory(String pattern) {
        Matcher wildcard = WILDCARD.matcher(pattern);
        return pattern.substring(
                0, pattern.lastIndexOf('/', wildcard.find() ? wildcard.start() : pattern.length()) + 1);
    }

    /** The files below a directory that match a relative pattern, sorted by location. */
    static List<StoredObject> under(ObjectStore store, String directory, String pattern) {
        List<String> segments = new ArrayList<>(List.of(pattern.split("/+", -1)));
        if (segments.get(segments.size() - 1).equals(ANY_DEPTH)) {
            segments.add("*");
        }
        Globs walk = new Globs(store, segments);
        walk.visit(directory, 0);
        return List.copyOf(walk.found.values());
    }

    private void visit(String directory, int index) {
        if (!visited.add(index + ":" + store.canonical(directory))) {
            return;
        }
        String segment = segments.get(index);
        Predicate<String> matches = matcher(segment);
        Listing listing = store.list(directory);
        if (index == segments.size() - 1) {
            listing.files().stream()
                    .filter(file -> matches.test(file.name()))
                    .forEach(file -> found.put(file.location(), file));
            return;
        }
        boolean anyDepth = segment.equals(ANY_DEPTH);
        if (anyDepth) {
            visit(directory, index + 1);
        }
        listing.directories().stream()
                .filter(matches)
                .forEach(name -> visit(Locations.child(directory, name), anyDepth ? index : index + 1));
    }

    private static Predicate<String> matcher(String segment) {
        Predicate<String> matches = GlobSegment.compile(segment).asMatchPredicate();
        return WILDCARD.matcher(segment).lookingAt() ? matches.and(name -> !isBookkeeping(name)) : matches;
    }

    /** A partition directory may start with an underscore too. */
    private static boolean isBookkeeping(String name) {
        return name.startsWith(".") || (name.startsWith("_") && !name.contains("="));
    }
}
