package io.lakehouse.storage.upkeep;

import io.lakehouse.storage.cache.SharedCaches;
import io.lakehouse.storage.catalog.BorrowedFiles;
import io.lakehouse.storage.catalog.Catalog;
import io.lakehouse.storage.commit.CommitLoop;
import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.table.Expiry;
import io.lakehouse.storage.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * VACUUM: forgets old versions, then deletes the files that only they needed and those that nothing ever referred to.
 *
 * <p>The order of steps is what makes it safe. The directory is listed before the table is read, so a file committed
 * meanwhile is either unlisted or known. Only listed files are deleted, so nothing outside the directory ever is. And
 * the expiry is committed before the first deletion.
 */
public final class Vacuum {
    public static final Duration DEFAULT_RETENTION = Duration.ofDays(7);

    /** Running queries may still read a version this young. */
    public static final Duration MIN_RETENTION = Duration.ofHours(24);

    /** A file this young may belong to a transaction that is still open. */
    private static final Duration MIN_ORPHAN_AGE = Duration.ofDays(3);

    private static final int MAX_ATTEMPTS = 20;

    /** A path within the metadata of a table of any format, readable by us or not; the group is that directory. */
    private static final Pattern TABLE_METADATA =
            Pattern.compile("((?:[^/]+/)*?(?:_delta_log|\\.hoodie|metadata(?=/[^/]*\\.metadata\\.json)))/.*");

    private static final Pattern UNNUMBERED_FILE = Pattern.compile("[^._].*\\.(parquet|orc|avro|puffin|bin)");

    /** What the local store leaves, in any directory, if its process dies during an atomic write. */
    private static final Pattern TEMPORARY_FILE =
            Pattern.compile("\\.\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}\\.tmp");

    private final Table table;
    private final Supplier<Set<String>> borrowedFiles;
    private final ObjectStore store;
    private final String directory;

    /**
     * What to do.
     *
     * @param retention versions and unreferenced files younger than this stay
     * @param checksRetention false to accept a retention that endangers running queries and open transactions
     */
    public record Options(Duration retention, boolean dryRun, boolean checksRetention) {}

    /** What was, or in a dry run would be, forgotten and deleted. */
    public record Result(int expiredVersions, List<StoredObject> files) {}

    private Vacuum(Table table, Supplier<Set<String>> borrowedFiles) {
        this.borrowedFiles = borrowedFiles;
        this.table = table;
        this.store = table.place().store();
        this.directory = Locations.child(store.canonical(table.place().location()), "");
    }

    /** For a table whose files no other table uses. */
    public static Result run(Table table, Options options, Environment environment) {
        return run(new Vacuum(table, Set::of), options, environment);
    }

    /** Spares the files that other tables of the catalog use. */
    public static Result run(Table table, Catalog catalog, Options options, Environment environment) {
        return run(new Vacuum(table, () -> BorrowedFiles.in(table.place(), catalog)), options, environment);
    }

    private static Result run(Vacuum vacuum, Options options, Environment environment) {
        Duration retention = options.retention();
        if (retention.isNegative() || (options.checksRetention() && retention.compareTo(MIN_RETENTION) < 0)) {
            throw new LakehouseException(
                    ErrorCode.INVALID_ARGUMENT,
                    "VACUUM must retain at least " + MIN_RETENTION.toHours() + " hours, since running queries may need"
                            + " younger files, unless the retention check is switched off");
        }
        Instant now = environment.now();
        Instant cutoff = retention.toSeconds() < now.getEpochSecond() ? now.minus(retention) : Instant.EPOCH;
        Instant orphanCutoff =
                options.checksRetention() ? Collections.min(List.of(cutoff, now.minus(MIN_ORPHAN_AGE))) : cutoff;
        return vacuum.run(cutoff, orphanCutoff, options, new CommitLoop(environment));
    }

    private Result run(Instant cutoff, Instant orphanCutoff, Options options, CommitLoop commitLoop) {
        List<StoredObject> listed = store.listRecursively(directory);
        checkAlone(listed);
        for (int round = 1; round <= MAX_ATTEMPTS; round++) {
            Expiry expiry = table.planExpiry(cutoff);
            List<StoredObject> files = deletable(listed, expiry, orphanCutoff);
            Set<String> borrowed = files.isEmpty() ? Set.of() : borrowedFiles.get();
            files.removeIf(file -> borrowed.contains(file.location()));
            Result result = new Result(expiry.versionCount(), files);
            if (options.dryRun()) {
                return result;
            }
            Set<String> doomed = files.stream().map(StoredObject::location).collect(Collectors.toSet());
            if (expiry.commit(file -> doomed.isEmpty() || !doomed.contains(store.canonical(file)))) {
                delete(result.files());
                SharedCaches.forget(doomed::contains);
                return result;
            }
            commitLoop.pause(round);
        }
        throw new LakehouseException(
                ErrorCode.COMMIT_CONFLICT, "Could not vacuum " + table.place().name() + ": it changes too often");
    }

    private void delete(List<StoredObject> files) {
        store.deleteAll(files.stream()
                .filter(this::goesInBulk)
                .map(StoredObject::location)
                .toList());
        // Oldest first: a slow writer could win the number of a deleted version whose predecessor remains.
        files.stream()
                .filter(file -> !goesInBulk(file))
                .sorted(Comparator.comparing(StoredObject::modified))
                .forEach(store::deleteIfUnchanged);
        // A format that finds its files by listing would take one that came back for part of the table.
        files.stream().map(file -> Locations.parent(file.location())).distinct().forEach(store::syncDirectory);
    }

    /** A request for each file would be slow, and only the files of numbered versions need an order. */
    private boolean goesInBulk(StoredObject file) {
        return store.isRemote(directory)
                && UNNUMBERED_FILE.matcher(relativePath(file)).matches();
    }

    private List<StoredObject> deletable(List<StoredObject> listed, Expiry expiry, Instant orphanCutoff) {
        Set<String> retained = canonical(expiry.retainedFiles());
        Set<String> released = canonical(expiry.releasedFiles());
        List<StoredObject> deletable = new ArrayList<>();
        for (StoredObject file : listed) {
            if (retained.remove(file.location()) || isChecksum(file)) {
                continue;
            }
            boolean isOrphan = !file.modified().isAfter(orphanCutoff)
                    && (TEMPORARY_FILE.matcher(file.name()).matches() || !expiry.protects(relativePath(file)));
            if (isOrphan || released.contains(file.location())) {
                deletable.add(file);
            }
        }
        checkNoneMistaken(deletable, retained);
        return deletable;
    }

    /** A needed file that is not where the metadata says may be a listed one under another spelling. */
    private void checkNoneMistaken(List<StoredObject> deletable, Set<String> unlisted) {
        Map<String, String> byName = new HashMap<>();
        unlisted.forEach(location -> byName.put(Locations.name(location), location));
        for (StoredObject file : deletable) {
            String needed = byName.get(file.name());
            if (needed != null) {
                throw refusal("it needs " + needed + ", which may be the same file as " + file.location());
            }
        }
    }

    private void checkAlone(List<StoredObject> listed) {
        Set<String> metadataDirectories = new TreeSet<>();
        for (StoredObject file : listed) {
            Matcher matcher = TABLE_METADATA.matcher(relativePath(file));
            if (matcher.matches()) {
                metadataDirectories.add(matcher.group(1));
            }
        }
        if (metadataDirectories.size() > 1) {
            throw refusal("its directory holds more than one table: " + String.join(", ", metadataDirectories));
        }
    }

    /** Hadoop's checksum of a neighbouring file, which the store deletes together with that file. */
    private static boolean isChecksum(StoredObject file) {
        return file.name().startsWith(".") && file.name().endsWith(".crc");
    }

    private String relativePath(StoredObject file) {
        return file.location().substring(directory.length());
    }

    private Set<String> canonical(Set<String> locations) {
        return locations.stream().map(store::canonical).collect(Collectors.toCollection(HashSet::new));
    }

    private LakehouseException refusal(String reason) {
        return new LakehouseException(
                ErrorCode.UNSUPPORTED, "Cannot vacuum " + table.place().name() + " safely: " + reason);
    }
}
