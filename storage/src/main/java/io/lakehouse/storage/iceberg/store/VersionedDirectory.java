package io.lakehouse.storage.iceberg.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.Listing;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.StoredObject;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A directory of metadata files, numbered {@code vN.metadata.json} as Iceberg's HadoopCatalog numbers them, with a
 * hint at the newest. It also finds the newest among the files that a catalog wrote, named {@code N-uuid}.
 */
public final class VersionedDirectory {
    public static final String HINT = "version-hint.text";

    private static final String SUFFIX = ".metadata.json";
    private static final String GZIP_SUFFIX = ".gz" + SUFFIX;
    private static final Pattern NUMBERED = Pattern.compile("v(\\d{1,18})(?:\\.gz)?\\.metadata\\.json(?:\\.gz)?");
    private static final Pattern OF_CATALOG = Pattern.compile("(\\d{1,7})-[^/\\\\]*\\.metadata\\.json(?:\\.gz)?");

    private static final int NAMES_PER_LISTING = 32;
    private static final int MAX_LISTINGS = 3;

    private final ObjectStore store;
    private final String directory;

    public VersionedDirectory(ObjectStore store, String directory) {
        this.store = store;
        this.directory = directory;
    }

    public boolean hasVersions() {
        return store.stat(path(HINT)).isPresent() || newestListed().isPresent();
    }

    /** The location of the newest file. */
    public Optional<String> newest() {
        Optional<String> start = hinted().or(this::newestListed);
        if (start.isEmpty() || !isNumbered(start.get())) {
            return start;
        }
        String newest = start.get();
        for (Optional<String> next = start; next.isPresent(); next = find(numberOf(newest) + 1)) {
            newest = next.get();
        }
        return Optional.of(newest);
    }

    /**
     * The newest file of a remote table, as a rule for one request. A version's name sorts just before its successor's,
     * so a short listing shows both that the version seen last is still there and whether another has followed. Empty
     * if this does not tell.
     */
    Optional<StoredObject> newestByListing() {
        if (!store.isRemote(directory)) {
            return Optional.empty();
        }
        return ParsedFiles.lastSeenIn(directory)
                .filter(VersionedDirectory::isNumbered)
                .flatMap(seen -> newestByListingFrom(numberOf(seen)))
                .or(() -> Optional.of(readHint())
                        .filter(VersionedDirectory::isNumber)
                        .flatMap(hint -> newestByListingFrom(Long.parseLong(hint))));
    }

    private Optional<StoredObject> newestByListingFrom(long start) {
        long number = start;
        for (int listings = 0; listings < MAX_LISTINGS; listings++) {
            String stem = "v" + number;
            String nextStem = "v" + (number + 1);
            boolean nextSortsBefore = nextStem.length() > stem.length();
            if (nextSortsBefore
                    && byNumber(store.listAfter(directory, nextStem, 2)).containsKey(number + 1)) {
                number++;
                continue;
            }
            Listing page = store.listAfter(directory, stem, NAMES_PER_LISTING);
            Map<Long, StoredObject> files = byNumber(page);
            if (!files.containsKey(number + 1)) {
                boolean wouldShowNext = nextSortsBefore
                        || page.size() < NAMES_PER_LISTING
                        || page.files().stream().anyMatch(file -> file.name().compareTo(nextStem + SUFFIX) > 0);
                return wouldShowNext ? Optional.ofNullable(files.get(number)) : Optional.empty();
            }
            while (files.containsKey(number + 1)) {
                number++;
            }
        }
        return Optional.empty();
    }

    /** Of a plain and a compressed file with one number, the plain one counts. */
    private static Map<Long, StoredObject> byNumber(Listing listing) {
        return listing.files().stream()
                .filter(file -> isNumbered(file.location()) && file.name().endsWith(SUFFIX))
                .collect(toMap(file -> numberOf(file.location()), file -> file, (compressed, plain) -> plain));
    }

    /** Empty if there is none. */
    private String readHint() {
        try {
            return new String(store.readAll(path(HINT)), UTF_8).strip();
        } catch (LakehouseException e) {
            if (e.code() != ErrorCode.FILE_NOT_FOUND) {
                throw e;
            }
            return "";
        }
    }

    private static boolean isNumber(String hint) {
        return NUMBERED.matcher("v" + hint + SUFFIX).matches() && !hint.contains(".");
    }

    /** The hint may be missing, stale or garbled. It holds a number, or for a catalog's table the name of a file. */
    private Optional<String> hinted() {
        String hint = readHint();
        if (isNumber(hint)) {
            return find(Long.parseLong(hint));
        }
        return OF_CATALOG.matcher(hint + SUFFIX).matches() ? existing(hint) : Optional.empty();
    }

    private Optional<String> find(long number) {
        return existing("v" + number);
    }

    private Optional<String> existing(String stem) {
        return Stream.of(path(stem + SUFFIX), path(stem + GZIP_SUFFIX))
                .filter(location -> store.stat(location).isPresent())
                .findFirst();
    }

    private Optional<String> newestListed() {
        return list().stream().reduce((older, newer) -> newer);
    }

    /** Oldest first. A catalog's files count as newer, since a table can be handed to a catalog but never back. */
    List<String> list() {
        Comparator<StoredObject> age = Comparator.comparing((StoredObject file) -> !isNumbered(file.location()))
                .thenComparingLong(file -> numberOf(file.location()))
                .thenComparing(StoredObject::modified);
        return store.list(directory).files().stream()
                .filter(file -> numberOf(file.location()) >= 0)
                .sorted(age)
                .map(StoredObject::location)
                .toList();
    }

    /** Whether a catalog has written here. Costs a listing. */
    public boolean hasCatalogFiles() {
        return newestListed().filter(location -> !isNumbered(location)).isPresent();
    }

    static boolean isNumbered(String location) {
        return NUMBERED.matcher(Locations.name(location)).matches();
    }

    /** -1 if this is no metadata file. */
    private static long numberOf(String location) {
        Matcher name = (isNumbered(location) ? NUMBERED : OF_CATALOG).matcher(Locations.name(location));
        return name.matches() ? Long.parseLong(name.group(1)) : -1;
    }

    /** The location of the file after this one, or of the first. */
    public String next(@Nullable String location) {
        return path("v" + (location == null ? 1 : numberOf(location) + 1) + SUFFIX);
    }

    static String gzipped(String location) {
        return location.substring(0, location.length() - SUFFIX.length()) + GZIP_SUFFIX;
    }

    /** If the directory has just been moved away, the hint is taken back: alone, it would pass for a table. */
    public void writeHint(String newest) {
        store.replace(path(HINT), Long.toString(numberOf(newest)).getBytes(UTF_8));
        if (!store.isRemote(directory) && store.stat(newest).isEmpty()) {
            store.delete(path(HINT));
        }
    }

    private String path(String name) {
        return Locations.child(directory, name);
    }
}
