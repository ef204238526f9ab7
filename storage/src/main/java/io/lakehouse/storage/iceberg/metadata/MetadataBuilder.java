package io.lakehouse.storage.iceberg.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.metadata.TableMetadata.MetadataLogEntry;
import io.lakehouse.storage.iceberg.metadata.TableMetadata.SnapshotLogEntry;
import io.lakehouse.storage.iceberg.partition.PartitionSpec;
import io.lakehouse.storage.iceberg.partition.SortOrder;
import io.lakehouse.storage.iceberg.schema.TableSchema;
import io.lakehouse.storage.json.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Applies {@link MetadataUpdate}s, and keeps the counters and logs that follow from them. */
public final class MetadataBuilder {
    private final TableMetadata base;
    private final long nowMillis;
    private final ObjectNode original;
    private final List<TableSchema> schemas;
    private final List<PartitionSpec> specs;
    private final List<SortOrder> sortOrders;
    private final Map<String, String> properties;
    private final Map<Long, SnapshotEntry> snapshots;
    private final Map<String, SnapshotRef> refs;
    private final List<SnapshotLogEntry> snapshotLog;
    private final List<MetadataLogEntry> metadataLog;
    private int formatVersion;
    private String location;
    private long lastSequenceNumber;
    private long nextRowId;
    private int schemaId;
    private int lastColumnId;
    private int specId;
    private int lastPartitionFieldId;
    private int sortOrderId;

    /**
     * Starts from {@code base}. The new metadata is dated {@code nowMillis}, or just after the base if that is later.
     */
    public MetadataBuilder(TableMetadata base, long nowMillis) {
        this.base = base;
        this.nowMillis = Math.max(nowMillis, base.lastUpdatedMillis() + 1);
        Definitions definitions = base.definitions();
        original = Json.object().setAll(base.original());
        schemas = new ArrayList<>(definitions.schemas());
        specs = new ArrayList<>(definitions.specs());
        sortOrders = new ArrayList<>(definitions.sortOrders());
        properties = new LinkedHashMap<>(base.properties());
        snapshots = new LinkedHashMap<>(base.snapshots());
        refs = new TreeMap<>(base.refs());
        snapshotLog = new ArrayList<>(base.snapshotLog());
        metadataLog = new ArrayList<>(base.metadataLog());
        formatVersion = base.formatVersion();
        location = base.location();
        lastSequenceNumber = base.lastSequenceNumber();
        nextRowId = base.nextRowId();
        schemaId = definitions.schemaId();
        lastColumnId = definitions.lastColumnId();
        specId = definitions.specId();
        lastPartitionFieldId = definitions.lastPartitionFieldId();
        sortOrderId = definitions.sortOrderId();
    }

    /** Logs the file that the base was read from. */
    public MetadataBuilder succeeding(String baseFile) {
        metadataLog.add(new MetadataLogEntry(base.lastUpdatedMillis(), baseFile));
        long excess = metadataLog.size() - Math.max(1, TableProperties.PREVIOUS_VERSIONS.of(base));
        metadataLog.subList(0, (int) Math.max(0, excess)).clear();
        return this;
    }

    public MetadataBuilder apply(List<MetadataUpdate> updates) {
        updates.forEach(update -> update.applyTo(this));
        return this;
    }

    public TableMetadata build() {
        return new TableMetadata(
                formatVersion,
                base.uuid() != null ? base.uuid() : UUID.randomUUID().toString(),
                location,
                lastSequenceNumber,
                nowMillis,
                nextRowId,
                new Definitions(
                        schemas, schemaId, lastColumnId, specs, specId, lastPartitionFieldId, sortOrders, sortOrderId),
                Collections.unmodifiableMap(properties),
                Collections.unmodifiableMap(snapshots),
                Collections.unmodifiableMap(refs),
                List.copyOf(snapshotLog),
                List.copyOf(metadataLog),
                original);
    }

    void upgrade(int newVersion) {
        formatVersion = Math.max(formatVersion, newVersion);
    }

    void use(TableSchema schema) {
        if (schemas.stream().noneMatch(known -> known.id() == schema.id())) {
            schemas.add(schema);
        }
        schemaId = schema.id();
        lastColumnId = Math.max(lastColumnId, schema.highestFieldId());
    }

    void use(PartitionSpec spec) {
        if (specs.stream().noneMatch(known -> known.id() == spec.id())) {
            specs.add(spec);
        }
        specId = spec.id();
        lastPartitionFieldId = Math.max(lastPartitionFieldId, spec.highestFieldId());
    }

    void use(SortOrder order) {
        if (sortOrders.stream().noneMatch(known -> known.id() == order.id())) {
            sortOrders.add(order);
        }
        sortOrderId = order.id();
    }

    void replace(PartitionSpec renamed) {
        specs.replaceAll(spec -> spec.id() == renamed.id() ? renamed : spec);
    }

    void add(SnapshotEntry snapshot) {
        boolean staleSequence = formatVersion > 1 && snapshot.sequenceNumber() <= lastSequenceNumber;
        Long firstRowId = snapshot.firstRowId();
        boolean staleRowIds = formatVersion > 2 && (firstRowId == null || firstRowId < nextRowId);
        if (staleSequence || staleRowIds || snapshots.containsKey(snapshot.id())) {
            throw new LakehouseException(
                    ErrorCode.COMMIT_CONFLICT, "Snapshot " + snapshot.id() + " was made from older metadata");
        }
        snapshots.put(snapshot.id(), snapshot);
        lastSequenceNumber = snapshot.sequenceNumber();
        if (firstRowId != null) {
            nextRowId = firstRowId + snapshot.addedRows();
        }
    }

    /** The log loses all up to its last expired entry, or travel to that time would find the wrong snapshot. */
    void removeSnapshots(Set<Long> ids) {
        snapshots.keySet().removeAll(ids);
        refs.values().removeIf(ref -> ids.contains(ref.snapshotId()));
        int kept = snapshotLog.size();
        while (kept > 0 && snapshots.containsKey(snapshotLog.get(kept - 1).snapshotId())) {
            kept--;
        }
        snapshotLog.subList(0, kept).clear();
        for (String list : TableMetadata.STATISTICS_LISTS) {
            removeOriginal(list, file -> ids.contains(file.path("snapshot-id").asLong()));
        }
    }

    private void removeOriginal(String list, Predicate<JsonNode> unwanted) {
        if (original.has(list)) {
            List<JsonNode> kept =
                    original.get(list).valueStream().filter(unwanted.negate()).toList();
            original.set(list, Json.array().addAll(kept));
        }
    }

    void setRef(String name, SnapshotRef ref) {
        SnapshotEntry snapshot = snapshots.get(ref.snapshotId());
        if (snapshot == null) {
            throw new LakehouseException(ErrorCode.VERSION_NOT_FOUND, "There is no snapshot " + ref.snapshotId());
        }
        SnapshotRef before = refs.put(name, ref);
        if (name.equals(SnapshotRef.MAIN) && (before == null || before.snapshotId() != ref.snapshotId())) {
            boolean isNew = !base.snapshots().containsKey(snapshot.id());
            snapshotLog.add(new SnapshotLogEntry(isNew ? snapshot.timestampMillis() : nowMillis, snapshot.id()));
        }
    }

    void removeRef(String name) {
        refs.remove(name);
    }

    void setProperties(Map<String, String> entries) {
        properties.putAll(entries);
    }

    void removeProperties(Set<String> keys) {
        properties.keySet().removeAll(keys);
    }

    void relocate(String newLocation, List<SnapshotEntry> rewritten, UnaryOperator<String> newPlace) {
        location = newLocation;
        rewritten.forEach(snapshot -> snapshots.replace(snapshot.id(), snapshot));
        metadataLog.replaceAll(
                entry -> new MetadataLogEntry(entry.timestampMillis(), newPlace.apply(entry.location())));
        for (String key : TableProperties.DIRECTORIES) {
            properties.computeIfPresent(key, (unused, directory) -> newPlace.apply(directory));
        }
        for (String list : TableMetadata.STATISTICS_LISTS) {
            if (original.has(list)) {
                JsonNode files = original.get(list).deepCopy();
                for (JsonNode file : files) {
                    ((ObjectNode) file).put("statistics-path", newPlace.apply(Json.text(file, "statistics-path")));
                }
                original.set(list, files);
            }
        }
    }
}
