package io.lakehouse.storage.iceberg.store;

import static java.util.stream.Collectors.toSet;

import io.lakehouse.storage.commit.Attempt;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.metadata.MetadataWriter;
import io.lakehouse.storage.iceberg.metadata.Requirement;
import io.lakehouse.storage.iceberg.metadata.TableMetadata;
import io.lakehouse.storage.iceberg.metadata.TableProperties;
import io.lakehouse.storage.io.InputFile;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.StoredObject;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.zip.GZIPOutputStream;

/**
 * Tries to create the metadata file that follows a commit's base.
 *
 * <p>Old metadata files may be deleted, oldest first, and a slow writer could then "win" a number that was taken long
 * ago. The table may also be dropped, and another made in its place. So a commit counts only if its base exists both
 * before and after the file is created.
 */
final class DirectoryAttempt implements Attempt {
    private static final int BYTES_WITH_TABLE_ID = 4096;

    private final ObjectStore store;
    private final VersionedDirectory versions;
    private final MetadataStore metadataStore;
    private final Commit commit;
    private final TableMetadata result;
    private final String file;
    private final byte[] content;

    DirectoryAttempt(
            ObjectStore store,
            VersionedDirectory versions,
            MetadataStore metadataStore,
            Commit commit,
            TableMetadata result) {
        this.store = store;
        this.versions = versions;
        this.metadataStore = metadataStore;
        this.commit = commit;
        this.result = result;
        // Rivals must contend for one name, so the base decides it, whatever this commit sets.
        boolean gzip =
                TableProperties.METADATA_CODEC.of(commit.base().metadata()).equals("gzip");
        String next = versions.next(commit.base().file());
        file = gzip ? VersionedDirectory.gzipped(next) : next;
        content = gzip ? compress(MetadataWriter.write(result)) : MetadataWriter.write(result);
    }

    static byte[] compress(byte[] json) {
        ByteArrayOutputStream compressed = new ByteArrayOutputStream();
        try (OutputStream output = new GZIPOutputStream(compressed)) {
            output.write(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return compressed.toByteArray();
    }

    @Override
    public boolean publish() {
        String base = commit.base().file();
        if (base != null && !ParsedFiles.wasWrittenHere(base)) {
            metadataStore.verifyOwnership();
        }
        if (!isBaseNewest() || !store.putIfAbsent(file, content)) {
            return false;
        }
        if (!confirm()) {
            throw new LakehouseException(
                    ErrorCode.COMMIT_CONFLICT,
                    "Could not commit to " + result.location()
                            + ": a concurrent transaction dropped or renamed the table");
        }
        return true;
    }

    /** False if the file was created after the table had left the directory; it has then been deleted again. */
    private boolean confirm() {
        try {
            if (baseExists()) {
                return true;
            }
            if (isStranded()) {
                store.delete(file);
                return false;
            }
        } catch (LakehouseException e) {
            throw new LakehouseException(ErrorCode.COMMIT_UNKNOWN, e.getMessage(), e);
        }
        throw new LakehouseException(ErrorCode.COMMIT_UNKNOWN, commit.base().file() + " vanished during the commit");
    }

    /** Whether our file lies in a directory with no other version of our table. */
    private boolean isStranded() {
        List<String> others = new ArrayList<>(versions.list());
        return others.remove(file)
                && Arrays.equals(store.readAll(file), content)
                && (others.isEmpty() || !isOfThisTable(others.get(others.size() - 1)));
    }

    private boolean isOfThisTable(String version) {
        TableMetadata metadata = ParsedFiles.parse(version, store.readAll(version));
        return new Requirement.SameTable(commit.base().metadata().uuid()).holdsFor(metadata);
    }

    private boolean isBaseNewest() {
        Optional<StoredMetadata> newest = metadataStore.load();
        return Objects.equals(
                        newest.map(StoredMetadata::file).orElse(null),
                        commit.base().file())
                && newest.stream()
                        .allMatch(current -> commit.requirements().stream()
                                .allMatch(requirement -> requirement.holdsFor(current.metadata())));
    }

    private boolean baseExists() {
        String base = commit.base().file();
        try {
            return base == null || isOfThisTable(base);
        } catch (LakehouseException e) {
            if (e.code() != ErrorCode.FILE_NOT_FOUND) {
                throw e;
            }
            return false;
        }
    }

    /** A write that never arrived is sent again: once the name is taken, by either, the outcome is certain. */
    @Override
    public Outcome resolve() {
        if (store.stat(file).isEmpty() && baseExists()) {
            store.putIfAbsent(file, content);
        }
        if (store.stat(file).isPresent()) {
            boolean ours = Arrays.equals(store.readAll(file), content);
            if (baseExists()) {
                return ours ? Outcome.COMMITTED : Outcome.LOST;
            }
        }
        return metadataStore
                .load()
                .filter(newest -> !file.equals(newest.file()))
                .map(newest -> commit.outcomeIn(newest.metadata()))
                .orElse(Outcome.UNKNOWN);
    }

    @Override
    public void afterCommit() {
        ParsedFiles.written(file, content, result);
        versions.writeHint(file);
        if (TableProperties.DELETE_OLD_METADATA.isOn(result)) {
            deleteUnloggedFiles();
        }
    }

    /** Deletes, oldest first, the files of this directory that this commit dropped from the log. */
    private void deleteUnloggedFiles() {
        Set<String> logged = result.metadataLog().stream()
                .map(entry -> Locations.name(entry.location()))
                .collect(toSet());
        List<String> unlogged = commit.base().metadata().metadataLog().stream()
                .map(entry -> Locations.name(entry.location()))
                .filter(name -> VersionedDirectory.isNumbered(name)
                        && !logged.contains(name)
                        && !name.equals(Locations.name(file)))
                .map(name -> Locations.child(Locations.parent(file), name))
                .toList();
        if (store.isRemote(file)) {
            unlogged.forEach(store::delete);
            return;
        }
        // On a disk another table can take this one's place in an instant, with files of the same names.
        List<StoredObject> found =
                unlogged.stream().flatMap(old -> store.stat(old).stream()).toList();
        if (!found.isEmpty() && isStillThere()) {
            found.forEach(store::deleteIfUnchanged);
        }
    }

    private boolean isStillThere() {
        byte[] beginning = new byte[Math.min(content.length, BYTES_WITH_TABLE_ID)];
        try (InputFile stored = store.open(file)) {
            stored.readFully(0, beginning, 0, beginning.length);
        }
        return Arrays.equals(beginning, Arrays.copyOf(content, beginning.length));
    }
}
