package io.lakehouse.storage.iceberg;

import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.evolve.TableEvolution;
import io.lakehouse.storage.iceberg.metadata.TableProperties;
import io.lakehouse.storage.iceberg.store.DirectoryMetadataStore;
import io.lakehouse.storage.iceberg.store.MetadataStore;
import io.lakehouse.storage.iceberg.store.StoredMetadata;
import io.lakehouse.storage.iceberg.store.TableState;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.TableDefinition;
import io.lakehouse.storage.table.TableFormat;
import io.lakehouse.storage.table.TablePlace;
import io.lakehouse.storage.write.Isolation;
import io.lakehouse.storage.write.WriteSession;
import java.util.regex.Pattern;

/** Iceberg tables in directories, laid out as Iceberg's HadoopCatalog lays them out. */
public final class IcebergFormat implements TableFormat {
    static final String NAME = "iceberg";

    /** The names of the files that we write before a commit. Other engines put more before the UUID of a data file. */
    private static final Pattern OWN_FILE =
            Pattern.compile("(data/(.*/)?|metadata/[^/]*)\\p{XDigit}{8}(-\\p{XDigit}{4}){4}[^/]*");

    private final Environment environment;

    public IcebergFormat(Environment environment) {
        this.environment = environment;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public boolean recognises(ObjectStore store, String location) {
        return DirectoryMetadataStore.versionsOf(store, location).hasVersions();
    }

    @Override
    public boolean isOwnedByCatalog(ObjectStore store, String location) {
        return DirectoryMetadataStore.versionsOf(store, location).hasCatalogFiles();
    }

    /** A table whose metadata is damaged says nothing, so that one can still be rid of it. */
    @Override
    public boolean sharesFiles(ObjectStore store, String location) {
        try {
            return new DirectoryMetadataStore(store, location, environment)
                    .load()
                    .filter(stored -> TableProperties.sharesOwnFiles(stored.metadata()))
                    .isPresent();
        } catch (LakehouseException e) {
            if (e.code() != ErrorCode.CORRUPT_DATA && e.code() != ErrorCode.UNSUPPORTED) {
                throw e;
            }
            return false;
        }
    }

    @Override
    public boolean isRemnant(String relativePath) {
        return OWN_FILE.matcher(relativePath).matches();
    }

    @Override
    public void prepareMove(ObjectStore store, String location, String target) {
        RenameNote.write(store, location, target);
    }

    @Override
    public boolean adoptsFiles() {
        return true;
    }

    @Override
    public Table open(TablePlace place) {
        MetadataStore metadataStore = metadataStore(place);
        StoredMetadata stored = metadataStore
                .load()
                .orElseThrow(() -> new LakehouseException(
                        ErrorCode.FILE_NOT_FOUND,
                        "Table " + place.name() + " has no metadata file in " + place.location()));
        return new IcebergTable(TableState.of(place, metadataStore, environment, stored));
    }

    @Override
    public WriteSession stageCreate(TablePlace place, TableDefinition definition) {
        int formatVersion = TableEvolution.formatVersionOf(definition);
        StoredMetadata nothing = StoredMetadata.ofNewTable(formatVersion, place.location(), environment.randomUuid());
        return new IcebergTable(TableState.of(place, metadataStore(place), environment, nothing))
                .stageReplace(definition, Isolation.SNAPSHOT);
    }

    private MetadataStore metadataStore(TablePlace place) {
        return new DirectoryMetadataStore(place.store(), place.location(), environment);
    }
}
