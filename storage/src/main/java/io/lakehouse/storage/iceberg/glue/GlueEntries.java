package io.lakehouse.storage.iceberg.glue;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.catalog.Catalog.Entry;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.pointer.Pointers;
import io.lakehouse.storage.json.Json;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/** Glue's tables, and the pointers that those of Iceberg hold. Glue folds every name to lower case. */
record GlueEntries(GlueClient client) implements Pointers {
    static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    Optional<GlueEntry> find(TableName name) {
        return client.find("GetTable", in(name.schema()).put("Name", fold(name.name())))
                .map(reply -> new GlueEntry(fold(name.schema()), Json.member(reply, "Table")));
    }

    List<GlueEntry> list(String database) {
        return client.list("GetTables", in(database), "TableList").stream()
                .map(table -> new GlueEntry(fold(database), table))
                .toList();
    }

    void create(TableName name, ObjectNode definition) {
        client.change("CreateTable", in(name.schema()).set("TableInput", definition.put("Name", fold(name.name()))));
    }

    /** Fails with {@code COMMIT_CONFLICT} if the entry has changed since it was read. Old versions are not kept. */
    void update(GlueEntry old, ObjectNode definition) {
        if (!old.json().hasNonNull("VersionId")) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    "Cannot commit to " + old.entry().name() + " safely: Glue gives it no VersionId to lock on");
        }
        ObjectNode input = in(old.database())
                .put("VersionId", old.json().get("VersionId").asText())
                .put("SkipArchive", true);
        client.change("UpdateTable", input.set("TableInput", definition));
    }

    void delete(TableName name) {
        client.change("DeleteTable", in(name.schema()).put("Name", fold(name.name())));
    }

    private static ObjectNode in(String database) {
        return Json.object().put("DatabaseName", fold(database));
    }

    @Override
    public Optional<String> read(Entry entry) {
        return find(entry.name()).flatMap(found -> pointerOf(found, entry.isView()));
    }

    /** Empty unless the entry is Iceberg's, and of the kind that is wanted. */
    Optional<String> pointerOf(GlueEntry found, boolean ofView) {
        if (!found.isIceberg() || found.isView() != ofView) {
            return Optional.empty();
        }
        String file = found.parameter(GlueEntry.METADATA_LOCATION);
        if (file.isEmpty()) {
            throw new LakehouseException(
                    ErrorCode.TABLE_NOT_FOUND,
                    "Glue has no metadata location for " + found.entry().name()
                            + ". If it was renamed, drop what is left under this name");
        }
        return Optional.of(file);
    }

    @Override
    public boolean swap(List<Swap> swaps) {
        if (swaps.size() != 1) {
            throw new IllegalArgumentException("Glue changes one table at a time");
        }
        Swap swap = swaps.get(0);
        Optional<GlueEntry> old = find(swap.entry().name());
        if (!old.map(found -> found.parameter(GlueEntry.METADATA_LOCATION))
                .equals(Optional.ofNullable(swap.expected()))) {
            if (swap.expected() == null && !old.orElseThrow().isIceberg()) {
                throw new LakehouseException(
                        ErrorCode.ALREADY_EXISTS, "Table '" + swap.entry().name() + "' already exists");
            }
            return false;
        }
        try {
            old.ifPresentOrElse(
                    found -> update(found, describe(swap, found.input())),
                    () -> create(swap.entry().name(), describe(swap, Json.object())));
            return true;
        } catch (LakehouseException e) {
            boolean lost = e.code() == ErrorCode.COMMIT_CONFLICT
                    || e.code() == (old.isPresent() ? ErrorCode.TABLE_NOT_FOUND : ErrorCode.ALREADY_EXISTS);
            if (!lost) {
                throw e;
            }
            return checkLost(swap);
        }
    }

    /**
     * A conflict may be the answer to a proxy's second copy of the request, so whoever holds the place is looked at.
     */
    private boolean checkLost(Swap swap) {
        try {
            Optional<GlueEntry> now = find(swap.entry().name());
            if (now.isEmpty()
                    || now.get().parameter(GlueEntry.METADATA_LOCATION).equals(swap.expected())) {
                return false;
            }
            if (now.get().parameter(GlueEntry.METADATA_LOCATION).equals(swap.next())) {
                return true;
            }
            if (now.get().parameter("previous_metadata_location").equals(Objects.toString(swap.expected(), ""))) {
                return false;
            }
        } catch (LakehouseException e) {
            throw new LakehouseException(ErrorCode.COMMIT_UNKNOWN, e.getMessage(), e);
        }
        throw new LakehouseException(
                ErrorCode.COMMIT_UNKNOWN, "Glue reported a conflict, and other commits have followed");
    }

    private static ObjectNode describe(Swap swap, ObjectNode definition) {
        boolean isView = swap.entry().isView();
        definition.put("TableType", isView ? "VIRTUAL_VIEW" : "EXTERNAL_TABLE");
        ObjectNode parameters = definition
                .withObjectProperty("Parameters")
                .put(GlueEntry.TABLE_TYPE, isView ? GlueEntry.ICEBERG_VIEW : GlueEntry.ICEBERG_TABLE)
                .put(GlueEntry.METADATA_LOCATION, swap.next());
        if (swap.expected() != null) {
            parameters.put("previous_metadata_location", swap.expected());
        }
        ObjectNode storage = definition.withObjectProperty("StorageDescriptor").put("Location", swap.location());
        ArrayNode columns = GlueColumns.of(swap.columns(), storage.path("Columns"));
        if (!isView) {
            GlueColumns.addIcebergIds(columns, swap.columns());
        }
        storage.set("Columns", columns);
        return definition;
    }
}
