package io.lakehouse.storage.iceberg.pointer;

import io.lakehouse.storage.cache.SharedCaches;
import io.lakehouse.storage.catalog.Catalog.Entry;
import io.lakehouse.storage.catalog.NameChange;
import io.lakehouse.storage.catalog.NewLocations;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.CatalogTables;
import io.lakehouse.storage.iceberg.metadata.TableMetadata;
import io.lakehouse.storage.iceberg.store.CatalogFiles;
import io.lakehouse.storage.iceberg.store.StoredMetadata;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.table.Expiry;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.TableDefinition;
import io.lakehouse.storage.write.WriteSession;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The Iceberg tables that a catalog's pointers name. */
public record PointerTables(Pointers pointers, ObjectStore store, Environment environment) {
    public Optional<Table> load(TableName name) {
        CatalogTables table = tableNamed(name);
        return table.metadataStore().load().map(table::open);
    }

    /** As {@link #load(TableName)}, for a pointer that has just been read. */
    public Optional<Table> load(TableName name, String pointer) {
        return metadataStoreOf(name).loadFrom(pointer).map(tableNamed(name)::open);
    }

    public WriteSession stageCreate(TableName name, TableDefinition definition, String location) {
        return tableNamed(name).stageCreate(definition, location, environment.randomUuid());
    }

    /** Points a free name at an existing table, given its directory or one of its metadata files. */
    public void register(TableName name, String location) {
        String file = CatalogFiles.find(store, NewLocations.requireAbsolute(location));
        TableMetadata metadata = CatalogFiles.read(store, file);
        Entry entry = new Entry(name, false);
        Pointers.Swap swap = new Pointers.Swap(
                entry, null, file, metadata.location(), metadata.schema().columns());
        Runnable request = () -> {
            if (!pointers.swap(List.of(swap))) {
                throw new LakehouseException(ErrorCode.ALREADY_EXISTS, "Table '" + name + "' already exists");
            }
        };
        new NameChange(request, () -> pointers.read(entry).equals(Optional.of(file)), () -> true)
                .run(name.toString(), environment);
    }

    /** The step that deletes the files of every version of a table, as far as they lie in its directory. */
    public Runnable planDeletion(TableName name) {
        CatalogTables table = tableNamed(name);
        StoredMetadata stored = table.metadataStore()
                .load()
                .orElseThrow(() -> new LakehouseException(ErrorCode.TABLE_NOT_FOUND, "Table '" + name + "' not found"));
        CatalogTables.checkOwnsFiles(name.toString(), stored.metadata());
        Expiry files = table.open(stored).planExpiry(Instant.EPOCH);
        String directory = store.canonical(stored.metadata().location());
        return () -> {
            SharedCaches.forgetTable(stored.metadata().location());
            Stream.concat(files.retainedFiles().stream(), files.releasedFiles().stream())
                    .map(store::canonical)
                    .distinct()
                    .filter(file -> Locations.isInside(file, directory))
                    .forEach(store::delete);
        };
    }

    private CatalogTables tableNamed(TableName name) {
        return new CatalogTables(name.toString(), store, metadataStoreOf(name), environment);
    }

    private PointerMetadataStore metadataStoreOf(TableName name) {
        return new PointerMetadataStore(pointers, new Entry(name, false), store, environment);
    }
}
