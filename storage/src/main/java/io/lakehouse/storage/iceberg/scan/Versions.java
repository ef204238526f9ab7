package io.lakehouse.storage.iceberg.scan;

import static java.util.Objects.requireNonNull;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.error.Suggestions;
import io.lakehouse.storage.iceberg.metadata.SnapshotEntry;
import io.lakehouse.storage.iceberg.metadata.SnapshotRef;
import io.lakehouse.storage.iceberg.metadata.TableMetadata;
import io.lakehouse.storage.iceberg.schema.TableSchema;
import io.lakehouse.storage.iceberg.store.TableState;
import io.lakehouse.storage.table.Version;
import java.math.BigInteger;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Finds the snapshot that a version means, and the schema to read it with. */
public final class Versions {
    private Versions() {}

    public static IcebergSnapshot resolve(TableState table, Optional<Version> version) {
        return resolve(table, version.orElse(new Version.Named(SnapshotRef.MAIN)));
    }

    public static IcebergSnapshot resolve(TableState table, Version version) {
        if (version instanceof Version.Named named) {
            return named(table, named.name());
        }
        if (version instanceof Version.AsOf asOf) {
            return withId(table, currentAt(table, asOf.time()));
        }
        return withId(table, ((Version.Id) version).id());
    }

    /** The head of a branch, which must exist unless it is {@code main}. */
    public static IcebergSnapshot branch(TableState table, String name) {
        TableMetadata metadata = table.metadata();
        Optional<SnapshotEntry> head = metadata.head(name);
        if (name.equals(SnapshotRef.MAIN)) {
            return new IcebergSnapshot(table, head, metadata.schema());
        }
        TableSchema own = metadata.schemaOf(head.orElseThrow(() -> noSuchRef(table, name)));
        boolean follows = requireNonNull(metadata.refs().get(name)).isBranch()
                && metadata.schema().canRead(own);
        return new IcebergSnapshot(table, head, follows ? metadata.schema() : own);
    }

    private static IcebergSnapshot named(TableState table, String name) {
        boolean isId = !table.metadata().refs().containsKey(name)
                && name.matches("-?\\d{1,19}")
                && new BigInteger(name).bitLength() < Long.SIZE;
        return isId ? withId(table, Long.parseLong(name)) : branch(table, name);
    }

    private static IcebergSnapshot withId(TableState table, long id) {
        SnapshotEntry entry = table.metadata().snapshots().get(id);
        if (entry == null) {
            throw notFound("Table " + table.name() + " has no version " + id + "; it may have expired");
        }
        return new IcebergSnapshot(table, Optional.of(entry), table.metadata().schemaOf(entry));
    }

    /** Goes by the log rather than by parents, which differ after a restore or a fast-forward. */
    private static long currentAt(TableState table, Instant time) {
        List<TableMetadata.SnapshotLogEntry> log = table.metadata().snapshotLog();
        for (int i = log.size() - 1; i >= 0; i--) {
            if (!Instant.ofEpochMilli(log.get(i).timestampMillis()).isAfter(time)) {
                return log.get(i).snapshotId();
            }
        }
        String start = log.isEmpty()
                ? "it has no history"
                : "its history starts at " + Instant.ofEpochMilli(log.get(0).timestampMillis());
        throw notFound("Table " + table.name() + " has no version as of " + time + ": " + start);
    }

    public static LakehouseException noSuchRef(TableState table, String name) {
        return notFound("Table " + table.name() + " has no branch or tag '" + name + "'."
                + Suggestions.didYouMean(
                        name, List.copyOf(table.metadata().refs().keySet())));
    }

    private static LakehouseException notFound(String message) {
        return new LakehouseException(ErrorCode.VERSION_NOT_FOUND, message);
    }
}
