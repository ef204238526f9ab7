package io.lakehouse.storage.iceberg.inspect;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.metadata.SnapshotRef;
import io.lakehouse.storage.iceberg.metadata.TableMetadata;
import io.lakehouse.storage.iceberg.scan.IcebergSnapshot;
import io.lakehouse.storage.iceberg.scan.Versions;
import io.lakehouse.storage.iceberg.store.TableState;
import io.lakehouse.storage.snapshot.Relation;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.table.Version;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds a metadata table by its name. Columns bear the names that Spark and Trino give them, where they have them. */
public final class MetadataTables {
    public static final List<String> NAMES =
            List.of("history", "snapshots", "refs", "properties", "files", "manifests", "partitions");

    private MetadataTables() {}

    public static Snapshot of(TableState table, String kind, Optional<Version> version) {
        IcebergSnapshot snapshot = Versions.resolve(table, version);
        String name = snapshot.name() + "$" + kind;
        TableMetadata metadata = snapshot.table().metadata();
        return switch (kind) {
            case "history" ->
                HistoryTables.history(name, metadata, version.flatMap(chosen -> otherRef(metadata, chosen)));
            case "snapshots" -> HistoryTables.snapshots(name, metadata);
            case "refs" -> HistoryTables.refs(name, metadata);
            case "properties" -> properties(name, metadata);
            case "files" -> FileTables.files(name, snapshot);
            case "manifests" -> FileTables.manifests(name, snapshot);
            case "partitions" -> FileTables.partitions(name, snapshot);
            default -> throw new LakehouseException(ErrorCode.TABLE_NOT_FOUND, "Table " + name + " not found");
        };
    }

    private static Optional<String> otherRef(TableMetadata metadata, Version version) {
        return version instanceof Version.Named named && !named.name().equals(SnapshotRef.MAIN)
                ? Optional.of(named.name()).filter(metadata.refs()::containsKey)
                : Optional.empty();
    }

    private static Snapshot properties(String name, TableMetadata metadata) {
        Relation<Map.Entry<String, String>> table = new Relation<>();
        table.addText("key", Map.Entry::getKey);
        table.addText("value", Map.Entry::getValue);
        return table.over(name, () -> metadata.visibleProperties().entrySet().stream());
    }
}
