package io.lakehouse.storage.delta.evolve;

import io.lakehouse.storage.delta.action.FileAction;
import io.lakehouse.storage.delta.action.Property;
import io.lakehouse.storage.delta.action.TableMetadata;
import io.lakehouse.storage.delta.expire.FileExpiry;
import io.lakehouse.storage.delta.log.CommitBuilder;
import io.lakehouse.storage.delta.log.LogState;
import io.lakehouse.storage.delta.log.TableState;
import io.lakehouse.storage.delta.scan.DeltaSnapshot;
import io.lakehouse.storage.delta.schema.DeltaSchema;
import io.lakehouse.storage.delta.schema.IdentityColumns;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.table.Version;
import java.util.List;

/** RESTORE: one commit that brings back the files, columns and properties of an earlier version. The protocol stays. */
final class Restoration {
    /** These describe the log and the files that later versions wrote, so they never go back. */
    private static final List<Property<?>> KEPT = List.of(
            Property.MAX_COLUMN_ID,
            Property.COMMIT_TIMESTAMPS,
            Property.TIMESTAMPS_SINCE_VERSION,
            Property.TIMESTAMPS_SINCE_TIME,
            Property.ROW_ID_COLUMN,
            Property.ROW_VERSION_COLUMN);

    private Restoration() {}

    static void restore(Version version, Draft draft, CommitBuilder commit) {
        TableState current = draft.table();
        TableState earlier = current.at(version);
        if (earlier.definition().schema().isMapped()
                != current.definition().schema().isMapped()) {
            throw draft.refusal(
                    "version " + earlier.version() + " has another column mapping mode, and cannot be restored");
        }
        earlier.definition().protocol().checkWritable(current.name());
        if (!current.definition()
                .protocol()
                .features()
                .containsAll(earlier.definition().protocol().features())) {
            throw draft.refusal(
                    "version " + earlier.version() + " has features that were dropped since, and cannot be restored");
        }
        List<FileAction> returning = missingFrom(current.state(), earlier.state());
        checkStillStored(returning, current, earlier.version());
        DeltaSchema schema = IdentityColumns.keepingMarks(
                earlier.definition().schema(), current.definition().schema());
        TableMetadata metadata = earlier.definition().metadata().withSchema(schema.toJson());
        for (Property<?> kept : KEPT) {
            metadata = Draft.withProperty(
                    metadata, kept.name(), current.definition().properties().get(kept.name()));
        }
        draft.set(metadata);
        missingFrom(earlier.state(), current.state()).forEach(file -> commit.remove(file, true));
        DeltaSnapshot restored = new DeltaSnapshot(earlier);
        returning.forEach(file -> commit.add(restored.file(file).addedAgain(true)));
        commit.setParameter("version", Long.toString(earlier.version()));
    }

    private static List<FileAction> missingFrom(LogState state, LogState other) {
        return other.files().values().stream()
                .filter(file -> !state.files().containsKey(file.key()))
                .toList();
    }

    private static void checkStillStored(List<FileAction> files, TableState table, long version) {
        boolean isLost = files.stream()
                .flatMap(file -> file.storedFiles().stream())
                .anyMatch(location -> table.place().store().stat(location).isEmpty());
        if (isLost || (!files.isEmpty() && FileExpiry.hasReleased(table, version))) {
            throw new LakehouseException(
                    ErrorCode.VERSION_NOT_FOUND,
                    "Version " + version + " of " + table.name()
                            + " has expired: VACUUM has deleted files that it needs");
        }
    }
}
