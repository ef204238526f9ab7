package io.lakehouse.storage.iceberg.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.commit.Attempt;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.metadata.MetadataReader;
import io.lakehouse.storage.iceberg.metadata.TableMetadata;
import io.lakehouse.storage.iceberg.store.CatalogFiles;
import io.lakehouse.storage.iceberg.store.Commit;
import io.lakehouse.storage.iceberg.store.MetadataStore;
import io.lakehouse.storage.iceberg.store.StoredMetadata;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.json.Json;
import java.util.List;
import java.util.Optional;

/** A table whose metadata a server keeps, and changes on request. */
record RestMetadataStore(RestClient client, TableName name, ObjectStore store) implements MetadataStore {
    /** The metadata in a server's reply. */
    static StoredMetadata read(TableName name, JsonNode reply) {
        try {
            TableMetadata metadata = MetadataReader.read(Json.member(reply, "metadata"));
            String file = Json.optionalText(reply, "metadata-location");
            return file == null
                    ? new StoredMetadata(metadata, metadata.location(), "the catalog does not name its metadata file")
                    : new StoredMetadata(metadata, file, null);
        } catch (LakehouseException e) {
            throw e.at("The catalog's metadata of " + name);
        }
    }

    @Override
    public Optional<StoredMetadata> load() {
        return client.find(Call.to(Endpoint.LOAD_TABLE, name)).map(reply -> read(name, reply));
    }

    @Override
    public Attempt attempt(Commit commit) {
        ObjectNode json = CommitJson.of(name.toString(), commit);
        json.set("identifier", client.namespaces().identifier(name));
        return new RestAttempt(client, List.of(new RestAttempt.Part(name, this, commit, json)));
    }

    @Override
    public void verifyOwnership() {}

    @Override
    public boolean sharesDirectory(StoredMetadata stored) {
        return CatalogFiles.sharesDirectory(store, stored);
    }

    @Override
    public boolean commitsOnNewerVersions() {
        return true;
    }
}
