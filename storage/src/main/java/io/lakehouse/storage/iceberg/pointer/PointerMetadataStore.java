package io.lakehouse.storage.iceberg.pointer;

import io.lakehouse.storage.catalog.Catalog;
import io.lakehouse.storage.commit.Attempt;
import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.location.OutputFiles;
import io.lakehouse.storage.iceberg.metadata.Requirement;
import io.lakehouse.storage.iceberg.metadata.TableMetadata;
import io.lakehouse.storage.iceberg.metadata.TableProperties;
import io.lakehouse.storage.iceberg.store.CatalogFiles;
import io.lakehouse.storage.iceberg.store.Commit;
import io.lakehouse.storage.iceberg.store.MetadataStore;
import io.lakehouse.storage.iceberg.store.StoredMetadata;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import java.util.List;
import java.util.Optional;

/** A table whose commit writes a metadata file under a fresh name, and then moves the catalog's pointer to it. */
record PointerMetadataStore(Pointers pointers, Catalog.Entry entry, ObjectStore store, Environment environment)
        implements MetadataStore {
    @Override
    public Optional<StoredMetadata> load() {
        return pointers.read(entry).flatMap(this::loadFrom);
    }

    /** Looks again if other writers move on and delete the file between finding and reading it. */
    Optional<StoredMetadata> loadFrom(String pointer) {
        Optional<String> current = Optional.of(pointer);
        while (true) {
            try {
                return current.map(file -> new StoredMetadata(CatalogFiles.read(store, file), file, null));
            } catch (LakehouseException e) {
                Optional<String> newer = e.code() == ErrorCode.FILE_NOT_FOUND ? pointers.read(entry) : current;
                if (newer.equals(current)) {
                    throw e;
                }
                current = newer;
            }
        }
    }

    @Override
    public Attempt attempt(Commit commit) {
        TableMetadata result = commit.result(environment.now().toEpochMilli());
        OutputFiles files = new OutputFiles(store, result, environment);
        String base = commit.base().file();
        String next = files.discardingOnFailure(() -> CatalogFiles.write(files, base, result));
        PointerAttempt.Part part = new PointerAttempt.Part(
                new Pointers.Swap(
                        entry, base, next, result.location(), result.schema().columns()),
                later -> outcome(commit, next, CatalogFiles.read(store, later)),
                () -> deleteUnloggedFiles(commit.base().metadata(), result),
                files::discard);
        return new PointerAttempt(pointers, List.of(part));
    }

    /** A later version's log tells which file followed the base, unless so many came since that it is cut short. */
    private static Attempt.Outcome outcome(Commit commit, String next, TableMetadata later) {
        List<String> logged = logOf(later);
        boolean sameTable = new Requirement.SameTable(commit.base().metadata().uuid()).holdsFor(later);
        if (commit.base().file() == null) {
            return sameTable ? Attempt.Outcome.COMMITTED : Attempt.Outcome.LOST;
        }
        if (logged.contains(next)) {
            return Attempt.Outcome.COMMITTED;
        }
        return logged.contains(commit.base().file()) ? Attempt.Outcome.LOST : commit.outcomeIn(later);
    }

    private void deleteUnloggedFiles(TableMetadata base, TableMetadata result) {
        if (TableProperties.DELETE_OLD_METADATA.isOn(result)) {
            List<String> logged = logOf(result);
            String directory = store.canonical(result.location());
            logOf(base).stream()
                    .filter(file -> !logged.contains(file) && Locations.isInside(store.canonical(file), directory))
                    .forEach(store::delete);
        }
    }

    private static List<String> logOf(TableMetadata metadata) {
        return metadata.metadataLog().stream()
                .map(TableMetadata.MetadataLogEntry::location)
                .toList();
    }

    @Override
    public void verifyOwnership() {}

    @Override
    public boolean sharesDirectory(StoredMetadata stored) {
        return CatalogFiles.sharesDirectory(store, stored);
    }
}
