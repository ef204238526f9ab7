package io.lakehouse.storage.hudi.changes;

import io.lakehouse.storage.changes.ChangeRange;
import io.lakehouse.storage.changes.Difference;
import io.lakehouse.storage.changes.Revision;
import io.lakehouse.storage.changes.RowMatching;
import io.lakehouse.storage.changes.TablePart;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.hudi.config.MetaColumns;
import io.lakehouse.storage.hudi.scan.HudiSnapshot;
import io.lakehouse.storage.hudi.scan.TableState;
import io.lakehouse.storage.hudi.slice.TableView;
import io.lakehouse.storage.hudi.timeline.Action;
import io.lakehouse.storage.hudi.timeline.CommitMetadata;
import io.lakehouse.storage.hudi.timeline.GroupId;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.ScanTask;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.table.Version;
import io.lakehouse.storage.type.Field;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** The completed commits of a table's active timeline, in the order of their instants. */
public final class HudiChanges {

    /** Keys are unique within a partition. */
    private static final List<Field> KEY = List.of(MetaColumns.PARTITION_PATH, MetaColumns.RECORD_KEY);

    /** A partial update leaves the commit time of its row as it was. */
    private static final RowMatching BY_KEY =
            new RowMatching.ByIdentity(KEY, Optional.of(MetaColumns.COMMIT_TIME), true);

    /** A commit that replaces file groups, as RESTORE does, gives its own time even to the rows that it puts back. */
    private static final RowMatching BY_KEY_AND_VALUES = new RowMatching.ByIdentity(KEY, Optional.empty(), true);

    private final TableState table;
    private final List<Action> commits;

    /** By instant. Each serves as the later side of one commit and the earlier side of the next. */
    private final Map<String, HudiSnapshot> snapshots = new ConcurrentHashMap<>();

    public HudiChanges(TableState table) {
        this.table = table;
        commits = table.timeline().commits();
    }

    public ChangeRange between(Version from, Optional<Version> to) {
        int first = from instanceof Version.AsOf asOf ? firstSince(asOf.time()) : indexOf(start(from));
        TableView end = to.map(table::view).orElseGet(table::view);
        int last = indexOf(end);
        if (first > last && !(from instanceof Version.AsOf)) {
            throw ChangeRange.reversed(name(), versionOf(commits.get(first)), versionOf(commits.get(last)));
        }
        // Commits may complete in another order than they began, and times go by completion.
        List<Revision> revisions = IntStream.rangeClosed(Math.max(first, 0), last)
                .filter(index -> end.includes(commits.get(index).time()))
                .filter(index -> !(from instanceof Version.AsOf asOf
                        && timeOf(commits.get(index)).isBefore(asOf.time())))
                .mapToObj(index ->
                        new Revision(versionOf(commits.get(index)), timeOf(commits.get(index)), () -> compare(index)))
                .toList();
        return new ChangeRange(part(table.snapshot(end), List.of()), revisions);
    }

    private TableView start(Version from) {
        try {
            return table.view(from);
        } catch (LakehouseException e) {
            if (e.code() != ErrorCode.VERSION_NOT_FOUND) {
                throw e;
            }
            throw new LakehouseException(e.code(), e.getMessage() + "; it may have expired", e);
        }
    }

    private int indexOf(TableView view) {
        List<Action> included = view.commits();
        return included.isEmpty() ? -1 : commits.indexOf(included.get(included.size() - 1));
    }

    private int firstSince(Instant time) {
        int first = IntStream.range(0, commits.size())
                .filter(index -> !timeOf(commits.get(index)).isBefore(time))
                .findFirst()
                .orElse(commits.size());
        if (first == 0
                && table.timeline().archivedCommits().stream()
                        .anyMatch(old -> !timeOf(old).isBefore(time))) {
            throw ChangeRange.expired(name(), "since " + time, "commits of that time have been archived");
        }
        return first;
    }

    private Difference compare(int index) {
        Action commit = commits.get(index);
        CommitMetadata metadata = table.timeline().metadata(commit);
        Set<GroupId> groups = new HashSet<>(metadata.replaced());
        metadata.files().forEach(file -> groups.add(file.group()));
        if (groups.isEmpty() || metadata.onlyRearranges()) {
            return Difference.NONE;
        }
        TablePart after = groupsAt(commit.time(), groups);
        boolean touchesOldGroups = !metadata.replaced().isEmpty()
                || metadata.files().stream()
                        .anyMatch(file -> file.previousCommit().isPresent());
        Optional<Action> previous = index > 0
                ? Optional.of(commits.get(index - 1))
                : table.timeline().archivedCommits().stream()
                        .filter(old -> old.time().compareTo(commit.time()) < 0)
                        .max(Comparator.comparing(Action::time));
        if (index == 0 && previous.isPresent() && touchesOldGroups) {
            throw ChangeRange.expired(
                    name(), "up to version " + commit.time(), "the commit before it has been archived");
        }
        TablePart before = index == 0
                ? part(after.snapshot(), List.of())
                : groupsAt(previous.orElseThrow().time(), groups);
        return new Difference.Compared(before, after, matching(metadata));
    }

    private RowMatching matching(CommitMetadata commit) {
        if (!table.config().hasMetaColumns()) {
            return RowMatching.BY_VALUES;
        }
        return commit.replaced().isEmpty() ? BY_KEY : BY_KEY_AND_VALUES;
    }

    private TablePart groupsAt(String instant, Set<GroupId> groups) {
        HudiSnapshot snapshot =
                snapshots.computeIfAbsent(instant, time -> table.snapshot(table.view(new Version.Named(time))));
        List<ScanTask> tasks = snapshot.slices().get().stream()
                .filter(slice -> groups.contains(slice.group()))
                .flatMap(slice -> snapshot.only(slice).planFiles(Filter.TRUE, new ScanMetrics()).stream())
                .toList();
        return part(snapshot, tasks);
    }

    private static TablePart part(Snapshot snapshot, List<ScanTask> tasks) {
        return new TablePart(snapshot, tasks, Field::name);
    }

    private static long versionOf(Action commit) {
        return Long.parseLong(commit.time());
    }

    private Instant timeOf(Action commit) {
        return table.completedAt(commit).orElse(Instant.EPOCH);
    }

    private String name() {
        return table.place().name();
    }
}
