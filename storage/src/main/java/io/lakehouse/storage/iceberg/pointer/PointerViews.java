package io.lakehouse.storage.iceberg.pointer;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.catalog.Catalog.Entry;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.commit.CommitLoop;
import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.store.CatalogFiles;
import io.lakehouse.storage.iceberg.store.DirectoryMetadataStore;
import io.lakehouse.storage.iceberg.view.ViewMetadata;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.table.View;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The Iceberg views that a catalog's pointers name. A lost reply is left for the caller to resolve. */
public record PointerViews(Pointers pointers, ObjectStore store, Environment environment) {
    private static final int MAX_ATTEMPTS = 20;

    public Optional<View> load(TableName name) {
        return pointers.read(new Entry(name, true)).map(file -> {
            byte[] content = store.readAll(file);
            try {
                return ViewMetadata.current(ViewMetadata.parse(content));
            } catch (LakehouseException e) {
                throw e.at(file);
            }
        });
    }

    public void create(TableName name, View view, String location) {
        if (!commit(name, null, ViewMetadata.empty(environment.randomUuid()), view, location)) {
            throw new LakehouseException(ErrorCode.ALREADY_EXISTS, "View '" + name + "' already exists");
        }
    }

    public void replace(TableName name, View view) {
        for (int round = 1; round <= MAX_ATTEMPTS; round++) {
            String base = pointers.read(new Entry(name, true))
                    .orElseThrow(
                            () -> new LakehouseException(ErrorCode.TABLE_NOT_FOUND, "View '" + name + "' not found"));
            ObjectNode json = ViewMetadata.parse(store.readAll(base));
            if (commit(name, base, json, view, Json.text(json, "location"))) {
                return;
            }
            new CommitLoop(environment).pause(round);
        }
        throw new LakehouseException(ErrorCode.COMMIT_CONFLICT, "Could not replace " + name + ": it changes too often");
    }

    private boolean commit(TableName name, @Nullable String base, ObjectNode json, View view, String location) {
        ViewMetadata.addVersion(json, view, location, environment.now().toEpochMilli());
        ViewMetadata.nestDefaultNamespace(json);
        String directory = Locations.child(location, DirectoryMetadataStore.DIRECTORY);
        String file = Locations.child(directory, CatalogFiles.nameAfter(base, environment.randomUuid()));
        store.replace(file, Json.toBytes(json));
        if (pointers.swap(List.of(new Pointers.Swap(new Entry(name, true), base, file, location, view.schema())))) {
            return true;
        }
        store.delete(file);
        return false;
    }
}
