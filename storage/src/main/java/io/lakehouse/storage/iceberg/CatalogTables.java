package io.lakehouse.storage.iceberg;

import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.evolve.TableEvolution;
import io.lakehouse.storage.iceberg.metadata.TableMetadata;
import io.lakehouse.storage.iceberg.metadata.TableProperties;
import io.lakehouse.storage.iceberg.store.MetadataStore;
import io.lakehouse.storage.iceberg.store.StoredMetadata;
import io.lakehouse.storage.iceberg.store.TableState;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.TableDefinition;
import io.lakehouse.storage.table.TablePlace;
import io.lakehouse.storage.write.Isolation;
import io.lakehouse.storage.write.WriteSession;
import java.util.Optional;
import java.util.UUID;

/** Opens and creates Iceberg tables whose commits go through a catalog. A table lies wherever its metadata says. */
public record CatalogTables(String name, ObjectStore store, MetadataStore metadataStore, Environment environment) {
    /** Fails unless the format, if one is named, is Iceberg. */
    public static void requireIceberg(Optional<String> format, String catalog) {
        if (!isIceberg(format)) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    catalog + " holds only Iceberg tables, not " + format.orElseThrow() + "; use iceberg");
        }
    }

    public static boolean isIceberg(Optional<String> format) {
        return format.orElse(IcebergFormat.NAME).equalsIgnoreCase(IcebergFormat.NAME);
    }

    /** Refuses to purge a table that says that others may use its files. */
    public static void checkOwnsFiles(String name, TableMetadata metadata) {
        if (!TableProperties.GARBAGE_COLLECTION.isOn(metadata)) {
            throw new LakehouseException(
                    ErrorCode.READ_ONLY,
                    "Cannot delete files of " + name
                            + ": its properties say that other tables may share them. Drop it without PURGE");
        }
    }

    public Table open(StoredMetadata stored) {
        return new IcebergTable(state(stored));
    }

    /** A session whose commit creates the table. */
    public WriteSession stageCreate(TableDefinition definition, String location, UUID uuid) {
        return open(nothing(definition, location, uuid)).stageReplace(definition, Isolation.SNAPSHOT);
    }

    /** The metadata that a definition gives a table that has no location yet. */
    public TableMetadata describe(TableDefinition definition) {
        TableState table = state(nothing(definition, "", environment.randomUuid()));
        return table.with(TableEvolution.define(table, definition)).metadata();
    }

    private static StoredMetadata nothing(TableDefinition definition, String location, UUID uuid) {
        return StoredMetadata.ofNewTable(TableEvolution.formatVersionOf(definition), location, uuid);
    }

    private TableState state(StoredMetadata stored) {
        TablePlace place = new TablePlace(name, store, stored.metadata().location());
        return TableState.of(place, metadataStore, environment, stored);
    }
}
