package io.lakehouse.storage.iceberg.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.metadata.Definitions;
import io.lakehouse.storage.iceberg.metadata.MetadataUpdate;
import io.lakehouse.storage.iceberg.metadata.Requirement;
import io.lakehouse.storage.iceberg.metadata.SnapshotRef;
import io.lakehouse.storage.iceberg.metadata.TableMetadata;
import io.lakehouse.storage.iceberg.partition.LayoutJson;
import io.lakehouse.storage.iceberg.schema.SchemaJson;
import io.lakehouse.storage.iceberg.store.Commit;
import io.lakehouse.storage.json.Json;
import java.util.HashSet;
import java.util.Set;

/** Writes a commit as the protocol's requirements and updates. */
final class CommitJson {
    /** Stands for the schema, spec or order that was added last, whatever id the server gave it. */
    private static final int LAST_ADDED = -1;

    private final String table;
    private final ObjectNode json = Json.object();
    private final ArrayNode requirements = json.putArray("requirements");
    private final ArrayNode updates = json.putArray("updates");
    private final Set<Integer> schemaIds = new HashSet<>();
    private final Set<Integer> specIds = new HashSet<>();
    private final Set<Integer> orderIds = new HashSet<>();

    private CommitJson(String table, Definitions known) {
        this.table = table;
        known.schemas().forEach(schema -> schemaIds.add(schema.id()));
        known.specs().forEach(spec -> specIds.add(spec.id()));
        known.sortOrders().forEach(order -> orderIds.add(order.id()));
    }

    static ObjectNode of(String table, Commit commit) {
        TableMetadata base = commit.base().metadata();
        CommitJson writer = new CommitJson(table, base.definitions());
        if (commit.base().file() == null) {
            writer.require("assert-create");
            writer.update("assign-uuid").put("uuid", base.uuid());
            writer.update("upgrade-format-version").put("format-version", base.formatVersion());
            writer.update("set-location").put("location", base.location());
        } else {
            commit.requirements().forEach(writer::add);
        }
        commit.updates().forEach(writer::add);
        return writer.json;
    }

    private void add(Requirement requirement) {
        if (requirement instanceof Requirement.SameTable same && same.uuid() != null) {
            require("assert-table-uuid").put("uuid", same.uuid());
        } else if (requirement instanceof Requirement.SameHead same) {
            require("assert-ref-snapshot-id").put("ref", same.ref()).put("snapshot-id", same.snapshotId());
        } else if (requirement instanceof Requirement.SameSchema same) {
            require("assert-current-schema-id").put("current-schema-id", same.schemaId());
            require("assert-last-assigned-field-id").put("last-assigned-field-id", same.lastColumnId());
        } else if (requirement instanceof Requirement.SameSpec same) {
            require("assert-default-spec-id").put("default-spec-id", same.specId());
            require("assert-last-assigned-partition-id").put("last-assigned-partition-id", same.lastPartitionFieldId());
        } else if (requirement instanceof Requirement.SameSortOrder same) {
            require("assert-default-sort-order-id").put("default-sort-order-id", same.sortOrderId());
        }
    }

    private void add(MetadataUpdate update) {
        if (update instanceof MetadataUpdate.UpgradeFormatVersion upgrade) {
            update("upgrade-format-version").put("format-version", upgrade.formatVersion());
        } else if (update instanceof MetadataUpdate.UseSchema use) {
            int id = define(schemaIds, use.schema().id(), "add-schema", "schema", SchemaJson.write(use.schema()));
            update("set-current-schema").put("schema-id", id);
        } else if (update instanceof MetadataUpdate.UseSpec use) {
            int id = define(specIds, use.spec().id(), "add-spec", "spec", LayoutJson.writeSpec(use.spec()));
            update("set-default-spec").put("spec-id", id);
        } else if (update instanceof MetadataUpdate.UseSortOrder use) {
            int id = define(
                    orderIds, use.order().id(), "add-sort-order", "sort-order", LayoutJson.writeOrder(use.order()));
            update("set-default-sort-order").put("sort-order-id", id);
        } else if (update instanceof MetadataUpdate.AddSnapshot add) {
            update("add-snapshot")
                    .set("snapshot", Json.parse(add.snapshot().json().asUnquotedUTF8()));
        } else if (update instanceof MetadataUpdate.RemoveSnapshots remove) {
            // Older servers take only one at a time.
            remove.snapshotIds()
                    .forEach(id ->
                            update("remove-snapshots").putArray("snapshot-ids").add(id));
        } else if (update instanceof MetadataUpdate.SetRef set) {
            setRef(set.name(), set.ref());
        } else if (update instanceof MetadataUpdate.RemoveRef remove) {
            update("remove-snapshot-ref").put("ref-name", remove.name());
        } else if (update instanceof MetadataUpdate.SetProperties set) {
            if (!set.properties().isEmpty()) {
                update("set-properties").set("updates", Json.objectOf(set.properties()));
            }
        } else if (update instanceof MetadataUpdate.RemoveProperties remove) {
            ArrayNode removals = update("remove-properties").putArray("removals");
            remove.keys().forEach(removals::add);
        } else {
            String reason = update instanceof MetadataUpdate.RenameSpecFields
                    ? "a column would have the name of a partition field, past or present, and a REST catalog cannot"
                            + " rename those. Choose another name"
                    : "a REST catalog cannot rewrite the locations of a table's files";
            throw new LakehouseException(ErrorCode.UNSUPPORTED, "Cannot change " + table + ": " + reason);
        }
    }

    /** Adds a definition unless the table has it, and returns the id by which to choose it. */
    private int define(Set<Integer> known, int id, String action, String member, JsonNode definition) {
        if (!known.add(id)) {
            return id;
        }
        update(action).set(member, definition);
        return LAST_ADDED;
    }

    private void setRef(String name, SnapshotRef ref) {
        update("set-snapshot-ref")
                .put("ref-name", name)
                .put("snapshot-id", ref.snapshotId())
                .put("type", ref.type())
                .put("min-snapshots-to-keep", ref.minSnapshotsToKeep())
                .put("max-snapshot-age-ms", ref.maxSnapshotAgeMillis())
                .put("max-ref-age-ms", ref.maxRefAgeMillis())
                .removeNulls();
    }

    private ObjectNode require(String type) {
        return requirements.addObject().put("type", type);
    }

    private ObjectNode update(String action) {
        return updates.addObject().put("action", action);
    }
}
