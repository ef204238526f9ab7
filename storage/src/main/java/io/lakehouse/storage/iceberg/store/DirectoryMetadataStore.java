package io.lakehouse.storage.iceberg.store;

import io.lakehouse.storage.commit.Attempt;
import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.metadata.TableMetadata;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import java.util.Optional;

/** A table with no catalog. A commit creates the next numbered file in {@code metadata/}, unless a rival has. */
public final class DirectoryMetadataStore implements MetadataStore {
    public static final String DIRECTORY = "metadata";

    private static final String OWNED_BY_CATALOG =
            "a catalog owns it, and would not see a commit made through its directory; connect to that catalog";

    private static final int MAX_LOADS = 10;

    private final ObjectStore store;
    private final String tableLocation;
    private final VersionedDirectory versions;
    private final Environment environment;

    public DirectoryMetadataStore(ObjectStore store, String tableLocation, Environment environment) {
        this.store = store;
        this.tableLocation = tableLocation;
        this.versions = versionsOf(store, tableLocation);
        this.environment = environment;
    }

    public static VersionedDirectory versionsOf(ObjectStore store, String tableLocation) {
        return new VersionedDirectory(store, Locations.child(tableLocation, DIRECTORY));
    }

    /** Looks again if other writers move on and delete the file between finding and reading it. */
    @Override
    public Optional<StoredMetadata> load() {
        for (int loads = 1; ; loads++) {
            try {
                return versions.newestByListing()
                        .map(file -> parse(file.location(), store.readAll(file)))
                        .or(() -> versions.newest().map(file -> parse(file, store.readAll(file))));
            } catch (LakehouseException e) {
                if (e.code() != ErrorCode.FILE_NOT_FOUND || loads == MAX_LOADS) {
                    throw e;
                }
            }
        }
    }

    private StoredMetadata parse(String file, byte[] content) {
        TableMetadata metadata = ParsedFiles.parse(file, content);
        return new StoredMetadata(metadata, file, VersionedDirectory.isNumbered(file) ? null : OWNED_BY_CATALOG);
    }

    @Override
    public Attempt attempt(Commit commit) {
        return new DirectoryAttempt(
                store, versions, this, commit, commit.result(environment.now().toEpochMilli()));
    }

    @Override
    public void verifyOwnership() {
        if (versions.hasCatalogFiles()) {
            throw new LakehouseException(
                    ErrorCode.READ_ONLY, "The table at " + tableLocation + " is read-only: " + OWNED_BY_CATALOG);
        }
    }
}
