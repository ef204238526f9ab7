package io.lakehouse.storage.iceberg.glue;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.catalog.NameChange;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.catalog.TwoStepCreation;
import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.CatalogTables;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.TableDefinition;
import io.lakehouse.storage.table.TableFormat;
import io.lakehouse.storage.table.TablePlace;
import io.lakehouse.storage.write.WriteSession;
import java.util.List;
import java.util.Optional;

/** The tables of which Glue knows only the directory. They commit there, as in a directory warehouse. */
record DirectoryTables(GlueEntries entries, List<TableFormat> formats, ObjectStore store, Environment environment) {
    Optional<TableFormat> formatOf(GlueEntry entry) {
        return entry.isIceberg()
                ? Optional.empty()
                : formats.stream().filter(entry::isOf).findFirst();
    }

    /** The named format, or else the one that the directory holds. */
    Optional<TableFormat> formatAt(String location, Optional<String> name) {
        if (name.isEmpty()) {
            return formats.stream()
                    .filter(format -> format.recognises(store, location))
                    .findFirst();
        }
        return CatalogTables.isIceberg(name) ? Optional.empty() : Optional.of(named(name.get()));
    }

    TableFormat named(String name) {
        return formats.stream()
                .filter(format -> format.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new LakehouseException(
                        ErrorCode.UNSUPPORTED,
                        "The table format '" + name + "' is not supported; use iceberg or "
                                + formats.stream().map(TableFormat::name).collect(joining(" or "))));
    }

    Table open(TableName name, TableFormat format, String location) {
        if (!format.recognises(store, location)) {
            throw new LakehouseException(
                    ErrorCode.FILE_NOT_FOUND,
                    "There is no " + format.name() + " table at " + location + " for " + name);
        }
        return format.open(new TablePlace(name.toString(), store, location));
    }

    /** Glue learns of the table once it is whole. */
    WriteSession stageCreate(TableName name, TableFormat format, TableDefinition definition, String location) {
        WriteSession session = format.stageCreate(new TablePlace(name.toString(), store, location), definition);
        return new TwoStepCreation(session, () -> register(name, format, location), () -> {});
    }

    void register(TableName name, TableFormat format, String location) {
        ObjectNode definition = Json.object().put("TableType", "EXTERNAL_TABLE");
        definition
                .putObject("Parameters")
                .put("EXTERNAL", "TRUE")
                .put(GlueEntry.TABLE_TYPE, format.name())
                .put(GlueEntry.SPARK_PROVIDER, format.name());
        ObjectNode storage = definition.putObject("StorageDescriptor").put("Location", location);
        storage.set(
                "Columns",
                GlueColumns.of(open(name, format, location).snapshot().schema(), MissingNode.getInstance()));
        storage.putObject("SerdeInfo").putObject("Parameters").put("path", location);
        new NameChange(
                        () -> entries.create(name, definition),
                        () -> entries.find(name)
                                .filter(found -> found.location().equals(location))
                                .isPresent(),
                        () -> entries.find(name).isEmpty())
                .run(name.toString(), environment);
    }

    /** The step that deletes a table's directory, which must not hold the warehouse. */
    Runnable planDeletion(TableName name, TableFormat format, String location, String root) {
        open(name, format, location);
        String directory = Locations.child(store.canonical(location), "");
        if (Locations.child(store.canonical(root), "").startsWith(directory) || format.sharesFiles(store, location)) {
            throw new LakehouseException(
                    ErrorCode.READ_ONLY,
                    "Cannot delete files of " + name + ": other tables may share them. Drop it without PURGE");
        }
        return () -> store.deleteDirectory(location);
    }
}
