package io.lakehouse.storage.hudi.write;

import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.hudi.commit.MetadataTable;
import io.lakehouse.storage.hudi.commit.TableLock;
import io.lakehouse.storage.hudi.scan.TableState;
import io.lakehouse.storage.hudi.slice.GroupFile;
import io.lakehouse.storage.hudi.slice.GroupListing;
import io.lakehouse.storage.hudi.slice.TableView;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.table.Expiry;
import io.lakehouse.storage.table.Version;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Releases the file slices that had been superseded by a cutoff. The timeline is left as it is. */
public final class Cleaning implements Expiry {
    private final TableState state;
    private final TableLock lock;
    private final Set<String> retained;
    private final Set<String> released = new HashSet<>();
    private final Set<String> releasedInstants = new HashSet<>();

    public Cleaning(TableState state, Instant cutoff, Environment environment) {
        this.state = state;
        this.lock = new TableLock(state.place(), environment);
        TableView current = state.view();
        Writability.check(state, state.shape(current));
        Writability.refuseIf(
                state.timeline().actions().stream()
                        .anyMatch(action -> action.kind().equals("savepoint")),
                state.place().name(),
                "has savepoints");
        this.retained = locations(current);
        // Only a version before which every commit had completed by the cutoff can stand for all that is older.
        current.commits().stream()
                .takeWhile(commit -> state.completedAt(commit)
                        .filter(time -> !time.isAfter(cutoff))
                        .isPresent())
                .reduce((first, second) -> second)
                .ifPresent(oldest -> releaseBefore(state.view(new Version.Named(oldest.time()))));
    }

    private void releaseBefore(TableView oldest) {
        try {
            retained.addAll(locations(oldest));
        } catch (LakehouseException e) {
            if (e.code() == ErrorCode.FILE_NOT_FOUND) {
                // An earlier cleaning has gone further.
                return;
            }
            throw e;
        }
        for (List<GroupFile> files : GroupListing.of(state.place()).values()) {
            for (GroupFile file : files) {
                if (oldest.includes(file.instant()) && !retained.contains(file.location())) {
                    released.add(file.location());
                    releasedInstants.add(file.instant());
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
        return releasedInstants.size();
    }

    @Override
    public Set<String> retainedFiles() {
        return retained;
    }

    @Override
    public Set<String> releasedFiles() {
        return released;
    }

    /** Files of failed writes are for a rollback to delete, so only released files ever go. */
    @Override
    public boolean protects(String relativePath) {
        return !released.contains(Locations.child(state.place().location(), relativePath));
    }

    @Override
    public boolean commit() {
        return released.isEmpty()
                || lock.call(() -> {
                    TableState now = TableState.load(state.place(), state.cache());
                    if (!now.timeline().actions().equals(state.timeline().actions())) {
                        return false;
                    }
                    MetadataTable.drop(now.place(), now.config());
                    return true;
                });
    }
}
