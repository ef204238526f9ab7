package io.lakehouse.storage.iceberg.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.adoption.Adoption;
import io.lakehouse.storage.catalog.NewLocations;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.catalog.TwoStepCreation;
import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.http.Reply;
import io.lakehouse.storage.iceberg.CatalogTables;
import io.lakehouse.storage.iceberg.metadata.TableMetadata;
import io.lakehouse.storage.iceberg.partition.LayoutJson;
import io.lakehouse.storage.iceberg.schema.SchemaJson;
import io.lakehouse.storage.iceberg.store.StoredMetadata;
import io.lakehouse.storage.io.LocalObjectStore;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.TableDefinition;
import io.lakehouse.storage.write.Isolation;
import io.lakehouse.storage.write.WriteSession;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;

/** Loads and creates the tables of a REST catalog. */
record RestTables(RestClient client, TableStores stores, Environment environment) {
    /** How servers that cannot stage a table refuse to. */
    private static final Set<Integer> CANNOT_STAGE = Set.of(400, 406, 501);

    Optional<Table> load(TableName name) {
        return fetch(name).map(reply -> {
            StoredMetadata stored = RestMetadataStore.read(name, reply);
            return tableOf(name, reply, () -> fetchCredentials(name)).open(stored);
        });
    }

    Optional<JsonNode> fetch(TableName name) {
        return client.find(Call.to(Endpoint.LOAD_TABLE, name));
    }

    private JsonNode fetchCredentials(TableName name) {
        return findCredentials(name)
                .orElseThrow(() -> new LakehouseException(
                        ErrorCode.TABLE_NOT_FOUND, "Cannot renew the credentials for " + name + ": it is gone"));
    }

    private Optional<JsonNode> findCredentials(TableName name) {
        Optional<JsonNode> credentials = client.supports(Endpoint.LOAD_CREDENTIALS)
                ? client.find(Call.to(Endpoint.LOAD_CREDENTIALS, name))
                : Optional.empty();
        return credentials
                .filter(reply -> !reply.path("storage-credentials").isEmpty())
                .or(() -> fetch(name));
    }

    private CatalogTables tableOf(TableName name, JsonNode reply, Supplier<JsonNode> renewal) {
        String planning = reply.path("config")
                .path("scan-planning-mode")
                .asText(client.config().get("scan-planning-mode"));
        if ("server".equalsIgnoreCase(planning)) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    "The catalog wants to plan the scans of " + name + " itself, which is not supported");
        }
        ObjectStore store = stores.of(locationIn(reply), new VendedCredentials(client.config(), reply, renewal));
        return new CatalogTables(name.toString(), store, new RestMetadataStore(client, name, store), environment);
    }

    private static String locationIn(JsonNode reply) {
        return reply.path("metadata").path("location").asText();
    }

    /**
     * The server proposes a location and default properties, and stores nothing. The commit then sends the whole
     * definition, so the ids of columns are ours.
     */
    WriteSession stageCreate(TableName name, TableDefinition definition, Optional<String> location) {
        ObjectNode request = createRequest(name, definition);
        location.ifPresent(chosen -> request.put("location", NewLocations.requireAbsolute(chosen)));
        Call staging = Call.to(Endpoint.CREATE_TABLE, name.schema())
                .with(request.deepCopy().put("stage-create", true));
        Reply reply = client.sendHarmless(staging);
        // Adopted files know their columns by id, and a server that creates the table assigns its own.
        if (CANNOT_STAGE.contains(reply.status()) && definition.adoption().isEmpty()) {
            return createAtOnce(name, request);
        }
        JsonNode staged;
        try {
            staged = client.bodyOf(staging, reply);
        } catch (LakehouseException e) {
            throw CANNOT_STAGE.contains(reply.status())
                    ? Adoption.Kind.CLONE.refusal("the server would not stage the table (" + e.getMessage() + ")")
                    : e;
        }
        CatalogTables table = stagedTable(name, staged, request);
        if (location.isPresent()) {
            NewLocations.requireVacant(table.store(), locationIn(staged));
        } else if (isTaken(table.store(), locationIn(staged))) {
            request.put("location", NewLocations.unique(locationIn(staged), environment));
            staged = stage(name, request);
            table = stagedTable(name, staged, request);
        }
        TableMetadata proposed = RestMetadataStore.read(name, staged).metadata();
        UUID uuid = proposed.uuid() == null ? environment.randomUuid() : UUID.fromString(proposed.uuid());
        return table.stageCreate(
                definition.withDefaultProperties(proposed.visibleProperties()), proposed.location(), uuid);
    }

    /** A server that forbids listing manages the directories itself. */
    private static boolean isTaken(ObjectStore store, String location) {
        try {
            return !NewLocations.isVacant(store, location);
        } catch (LakehouseException e) {
            if (e.code() != ErrorCode.ACCESS_DENIED) {
                throw e;
            }
            return false;
        }
    }

    private CatalogTables stagedTable(TableName name, JsonNode staged, ObjectNode request) {
        ObjectNode again = request.deepCopy().put("location", locationIn(staged));
        return tableOf(name, staged, () -> findCredentials(name).orElseGet(() -> stage(name, again)));
    }

    private JsonNode stage(TableName name, ObjectNode request) {
        Call call = Call.to(Endpoint.CREATE_TABLE, name.schema())
                .with(request.deepCopy().put("stage-create", true));
        return client.bodyOf(call, client.sendHarmless(call));
    }

    private ObjectNode createRequest(TableName name, TableDefinition definition) {
        ObjectStore unused = new LocalObjectStore();
        TableMetadata wanted = new CatalogTables(
                        name.toString(), unused, new RestMetadataStore(client, name, unused), environment)
                .describe(definition);
        ObjectNode request = Json.object().put("name", name.name());
        request.set("schema", SchemaJson.write(wanted.schema()));
        request.set("partition-spec", LayoutJson.writeSpec(wanted.definitions().spec()));
        request.set("write-order", LayoutJson.writeOrder(wanted.definitions().sortOrder()));
        return request.set("properties", Json.objectOf(wanted.visibleProperties()));
    }

    /** The table appears empty, gets its rows in a second commit, and is dropped again if that is abandoned. */
    private WriteSession createAtOnce(TableName name, ObjectNode request) {
        client.change(Call.to(Endpoint.CREATE_TABLE, name.schema()).with(request.put("stage-create", false)));
        Table table = load(name)
                .orElseThrow(() -> new LakehouseException(
                        ErrorCode.COMMIT_CONFLICT,
                        "Could not create " + name + ": a concurrent transaction dropped it"));
        Runnable dropIfEmpty = () -> fetch(name)
                .filter(reply -> reply.path("metadata").path("snapshots").isEmpty())
                .ifPresent(reply -> client.change(Call.to(Endpoint.DROP_TABLE, name)));
        return new TwoStepCreation(table.openSession(Table.MAIN_BRANCH, Isolation.SNAPSHOT), () -> {}, dropIfEmpty);
    }
}
