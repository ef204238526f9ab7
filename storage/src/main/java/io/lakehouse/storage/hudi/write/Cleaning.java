package io.lakehouse.storage.hudi.write;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.hudi.commit.HeldLock;
import io.lakehouse.storage.hudi.commit.MetadataTable;
import io.lakehouse.storage.hudi.commit.PendingInstant;
import io.lakehouse.storage.hudi.commit.TableLock;
import io.lakehouse.storage.hudi.scan.TableState;
import io.lakehouse.storage.hudi.slice.GroupFile;
import io.lakehouse.storage.hudi.slice.GroupListing;
import io.lakehouse.storage.hudi.slice.TableView;
import io.lakehouse.storage.hudi.timeline.Action;
import io.lakehouse.storage.hudi.timeline.Timeline;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.table.Expiry;
import io.lakehouse.storage.table.Version;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * VACUUM: deletes the file slices that had been superseded by a cutoff, and archives the instants before the oldest
 * version that remains. Every file of an archived time counts as committed, so the files go first.
 */
public final class Cleaning implements Expiry {
    private static final Pattern MARKER = Pattern.compile("\\.hoodie/\\.temp/(\\d+)/.*");

    private final TableState state;
    private final WriteSettings settings;
    private final TableLock lock;
    private final Set<String> retained;
    private final Set<String> released = new TreeSet<>();
    private final List<GroupFile> superseded = new ArrayList<>();

    /** The instants before this one are archived. */
    private String boundary = "";

    public Cleaning(TableState state, Instant cutoff, WriteSettings settings) {
        this.state = state;
        this.settings = settings;
        this.lock = new TableLock(state.place(), settings.environment());
        checkAllowed(state);
        TableView current = state.view();
        this.retained = locations(current);
        // Only a version before which every write had completed by the cutoff can stand for all that is older.
        String firstPending = state.timeline().pendingWrites().stream()
                .map(Action::time)
                .findFirst()
                .orElse(null);
        current.commits().stream()
                .takeWhile(commit -> state.completedAt(commit)
                        .filter(time -> !time.isAfter(cutoff))
                        .isPresent())
                .reduce((first, second) -> second)
                .ifPresent(oldest -> releaseBefore(state.view(new Version.Named(oldest.time())), firstPending));
    }

    private void checkAllowed(TableState table) {
        Writability.check(table, table.shape(table.view()), settings);
        Writability.refuseIf(
                table.timeline().actions().stream()
                        .anyMatch(action -> action.kind().equals("savepoint")),
                table.place().name(),
                "has savepoints");
    }

    private void releaseBefore(TableView oldest, @Nullable String firstPending) {
        try {
            retained.addAll(locations(oldest));
        } catch (LakehouseException e) {
            if (e.code() == ErrorCode.FILE_NOT_FOUND) {
                // An earlier cleaning has gone further.
                return;
            }
            throw e;
        }
        Timeline timeline = state.timeline();
        // The active timeline must keep a commit that gives the schema, and all that follows a pending write.
        boundary = oldest.commits().stream()
                .filter(commit -> firstPending == null || commit.time().compareTo(firstPending) < 0)
                .filter(commit -> timeline.metadata(commit).schema().isPresent())
                .map(Action::time)
                .reduce("", (first, second) -> second);
        for (List<GroupFile> files : GroupListing.of(state.place()).values()) {
            for (GroupFile file : files) {
                boolean isOld =
                        oldest.includes(file.instant()) || file.instant().compareTo(boundary) < 0;
                if (isOld && !retained.contains(file.location())) {
                    released.add(file.location());
                    superseded.add(file);
                }
            }
        }
    }

    private static Set<String> locations(TableView view) {
        return view.slices().stream()
                .flatMap(slice -> slice.files().stream())
                .map(GroupFile::location)
                .collect(Collectors.toCollection(HashSet::new));
    }

    @Override
    public int versionCount() {
        return (int) state.timeline().commits().stream()
                .filter(commit -> commit.time().compareTo(boundary) < 0)
                .count();
    }

    @Override
    public Set<String> retainedFiles() {
        return retained;
    }

    @Override
    public Set<String> releasedFiles() {
        return released;
    }

    /** Files of failed writes are for a rollback to delete, so only released files and stray markers ever go. */
    @Override
    public boolean protects(String relativePath) {
        Matcher marker = MARKER.matcher(relativePath);
        if (marker.matches()) {
            return state.timeline().actions().stream()
                    .anyMatch(action -> action.time().equals(marker.group(1))
                            && !state.timeline().isCommitted(action.time()));
        }
        return !released.contains(Locations.child(state.place().location(), relativePath));
    }

    /** A spared file's instant stays active, and with it the later one that superseded the file. */
    @Override
    public boolean commit(Predicate<String> isSpared) {
        for (GroupFile file : superseded) {
            if (isSpared.test(file.location())) {
                released.remove(file.location());
                boundary = file.instant().compareTo(boundary) < 0 ? file.instant() : boundary;
            }
        }
        return clean();
    }

    /** Commits that have come since the plan do not matter, as they need nothing that was superseded. */
    private boolean clean() {
        if (released.isEmpty() && versionCount() == 0) {
            if (!state.timeline().pendingWrites().isEmpty()) {
                lock.run(held -> PendingInstant.rollBackDeadWriters(
                        lock, held, state.config(), state.reloadUnderLock().timeline()));
            }
            return true;
        }
        if (!lock.call(this::prepare)) {
            return false;
        }
        state.place().store().deleteAll(List.copyOf(released));
        released.stream()
                .map(Locations::parent)
                .distinct()
                .forEach(state.place().store()::syncDirectory);
        lock.run(held -> archive());
        return true;
    }

    /** Without the oldest commit that is to stay, another VACUUM has gone further, or another table is here by now. */
    private void archive() {
        Timeline now = state.reloadUnderLock().timeline();
        if (state.timeline().commits().stream()
                .anyMatch(commit ->
                        commit.time().equals(boundary) && now.commits().contains(commit))) {
            now.archiveBefore(boundary);
        }
    }

    private boolean prepare(HeldLock held) {
        TableState now = state.reloadUnderLock();
        checkAllowed(now);
        if (!new HashSet<>(now.timeline().commits())
                .containsAll(state.timeline().commits())) {
            return false;
        }
        PendingInstant.rollBackDeadWriters(lock, held, now.config(), now.timeline());
        MetadataTable.drop(now.place(), now.config());
        return true;
    }
}
