package io.lakehouse.storage.delta.changes;

import io.lakehouse.storage.changes.ChangeRange;
import io.lakehouse.storage.changes.Difference;
import io.lakehouse.storage.changes.Revision;
import io.lakehouse.storage.delta.action.Action;
import io.lakehouse.storage.delta.action.FileAction;
import io.lakehouse.storage.delta.log.History;
import io.lakehouse.storage.delta.log.LogState;
import io.lakehouse.storage.delta.log.TableState;
import io.lakehouse.storage.delta.scan.DeltaSnapshot;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.table.Version;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The commits of a table's log, as far back as it holds them. */
public final class DeltaChanges {
    private final TableState table;
    private final History history;

    public DeltaChanges(TableState table) {
        this.table = table;
        history = table.history();
    }

    public ChangeRange between(Version from, Optional<Version> to) {
        long first = from instanceof Version.AsOf asOf ? firstSince(asOf.time()) : existing(from);
        TableState end = to.map(table::at).orElse(table);
        if (first > end.version() && !(from instanceof Version.AsOf)) {
            throw ChangeRange.reversed(table.name(), first, end.version());
        }
        List<Revision> revisions = new ArrayList<>();
        if (first <= end.version()) {
            CommitWalk walk = walkFrom(first);
            for (long version = first; version <= end.version(); version++) {
                Difference difference = walk.next(commit(version));
                revisions.add(new Revision(version, history.timeOf(version), () -> difference));
            }
        }
        return new ChangeRange(CommitWalk.part(new DeltaSnapshot(end), List.of()), revisions);
    }

    private long firstSince(Instant time) {
        Optional<Long> earlier = history.versionAt(time.minusNanos(1));
        if (earlier.isPresent()) {
            return earlier.get() + 1;
        }
        boolean startsThen = !history.versions().isEmpty()
                && history.timeOf(history.versions().first()).equals(time);
        return startsThen ? history.versions().first() : 0;
    }

    private long existing(Version version) {
        long number = table.numberOf(version);
        return number >= 0 && number <= table.version()
                ? number
                : table.at(version).version();
    }

    private List<Action> commit(long version) {
        if (!history.versions().contains(version)) {
            throw expired(version);
        }
        return table.log().readCommit(version);
    }

    private CommitWalk walkFrom(long first) {
        List<Action> commit = commit(first);
        if (first == 0) {
            return new CommitWalk(table, table.definition(), Map.of());
        }
        Optional<LogState> before = stateAt(first - 1);
        if (before.isPresent()) {
            return new CommitWalk(table, before.get().definition(), before.get().files());
        }
        // The log starts with a checkpoint of this very version, which says nothing of the files that it removed.
        LogState after = stateAt(first).orElseThrow(() -> expired(first));
        boolean isRecorded =
                after.definition().hasChangeFeed() && commit.stream().anyMatch(action -> action.is(Action.CHANGE_FILE));
        Map<FileAction.Key, FileAction> files = new HashMap<>(after.files());
        for (Action action : commit) {
            if (action.is(Action.ADD)) {
                files.remove(new FileAction(table.place().location(), action.body()).key());
            } else if (action.is(Action.REMOVE)
                    && action.body().path("dataChange").asBoolean(true)
                    && !isRecorded) {
                throw expired(first);
            }
        }
        return new CommitWalk(table, after.definition(), files);
    }

    private Optional<LogState> stateAt(long version) {
        try {
            return Optional.of(table.at(new Version.Id(version)).state());
        } catch (LakehouseException e) {
            if (e.code() != ErrorCode.VERSION_NOT_FOUND) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private LakehouseException expired(long version) {
        return ChangeRange.expired(table.name(), "in version " + version, "the log no longer reaches back so far");
    }
}
