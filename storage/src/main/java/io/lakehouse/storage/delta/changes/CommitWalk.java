package io.lakehouse.storage.delta.changes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.changes.Difference;
import io.lakehouse.storage.changes.RowMatching;
import io.lakehouse.storage.changes.TablePart;
import io.lakehouse.storage.delta.action.Action;
import io.lakehouse.storage.delta.action.FileAction;
import io.lakehouse.storage.delta.action.Protocol;
import io.lakehouse.storage.delta.action.TableMetadata;
import io.lakehouse.storage.delta.log.Definition;
import io.lakehouse.storage.delta.log.History;
import io.lakehouse.storage.delta.log.TableState;
import io.lakehouse.storage.delta.scan.DeltaSnapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Follows the commits of a log one by one, and tells what each changed. */
final class CommitWalk {
    private static final RowMatching BY_ROW_ID = new RowMatching.ByIdentity(
            List.of(DeltaSnapshot.ROW_ID), Optional.of(DeltaSnapshot.ROW_COMMIT_VERSION), false);

    private final TableState table;

    /** A removal need not repeat the partition values and row ids of its file, so those come from its addition. */
    private final Map<FileAction.Key, FileAction> live;

    private DeltaSnapshot current;

    /** Starts after a version with this definition and these files. */
    CommitWalk(TableState table, Definition definition, Map<FileAction.Key, FileAction> files) {
        this.table = table;
        live = new HashMap<>(files);
        current = withoutFiles(definition);
    }

    static TablePart part(DeltaSnapshot snapshot, List<FileAction> files) {
        return new TablePart(
                snapshot,
                files.stream().map(snapshot::file).toList(),
                snapshot.definition().schema()::physicalName);
    }

    Difference next(List<Action> commit) {
        DeltaSnapshot before = current;
        redefine(commit);
        List<FileAction> removed = new ArrayList<>();
        List<FileAction> added = new ArrayList<>();
        for (FileAction removal : files(commit, Action.REMOVE)) {
            Optional.ofNullable(live.remove(removal.key())).ifPresent(removed::add);
        }
        for (FileAction addition : files(commit, Action.ADD)) {
            // A file may be added again, for the sake of its statistics or row ids.
            if (live.put(addition.key(), addition) == null) {
                added.add(addition);
            }
        }

        List<FileAction> recorded = files(commit, Action.CHANGE_FILE);
        if (!recorded.isEmpty() && current.definition().hasChangeFeed()) {
            return new Difference.Recorded(part(current, recorded));
        }
        if (fileActions(commit).noneMatch(CommitWalk::changesData)) {
            return Difference.NONE;
        }
        return new Difference.Compared(
                part(before, removed), part(current, added), matching(commit, before.definition(), removed));
    }

    private RowMatching matching(List<Action> commit, Definition before, List<FileAction> removed) {
        JsonNode info = History.commitInfo(commit);
        // With the feed on, a writer that carries rows over must write change files. RESTORE is the exception.
        if (before.hasChangeFeed()
                && current.definition().hasChangeFeed()
                && !info.path("operation").asText().equals("RESTORE")
                && fileActions(commit).allMatch(CommitWalk::changesData)) {
            return RowMatching.NEVER;
        }
        boolean keepsRowIds = before.tracksRows()
                && current.definition().tracksRows()
                && info.path("tags").path("delta.rowTracking.preserved").asBoolean()
                && removed.stream().allMatch(file -> file.baseRowId() != null);
        return keepsRowIds ? BY_ROW_ID : RowMatching.BY_VALUES;
    }

    private void redefine(List<Action> commit) {
        Definition definition = current.definition();
        Optional<Protocol> protocol =
                bodies(commit, Action.PROTOCOL).findFirst().map(Protocol::new);
        Optional<TableMetadata> metadata =
                bodies(commit, Action.METADATA).findFirst().map(TableMetadata::new);
        if (protocol.isPresent() || metadata.isPresent()) {
            current = withoutFiles(Definition.of(
                    table.name(), protocol.orElse(definition.protocol()), metadata.orElse(definition.metadata())));
        }
    }

    private DeltaSnapshot withoutFiles(Definition definition) {
        return new DeltaSnapshot(table.with(table.state().redefined(definition)));
    }

    private List<FileAction> files(List<Action> commit, String kind) {
        return bodies(commit, kind)
                .map(body -> new FileAction(table.place().location(), body))
                .toList();
    }

    private static Stream<ObjectNode> bodies(List<Action> commit, String kind) {
        return commit.stream().filter(action -> action.is(kind)).map(Action::body);
    }

    private static Stream<ObjectNode> fileActions(List<Action> commit) {
        return Stream.concat(bodies(commit, Action.ADD), bodies(commit, Action.REMOVE));
    }

    private static boolean changesData(ObjectNode fileAction) {
        return fileAction.path("dataChange").asBoolean(true);
    }
}
