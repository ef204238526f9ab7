package io.lakehouse.storage.iceberg.expire;

import static java.util.Objects.requireNonNull;

import io.lakehouse.storage.commit.CommitLoop;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.metadata.MetadataUpdate;
import io.lakehouse.storage.iceberg.metadata.TableMetadata;
import io.lakehouse.storage.iceberg.metadata.TableProperties;
import io.lakehouse.storage.iceberg.store.TableState;
import io.lakehouse.storage.iceberg.store.VersionedDirectory;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.table.Expiry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** A plan to expire snapshots. Any file of a retained snapshot that cannot be read fails the planning. */
public final class SnapshotExpiry implements Expiry {
    private final TableState table;
    private final Set<Long> expired;
    private final boolean sharesDirectory;
    private final List<MetadataUpdate> updates = new ArrayList<>();
    private final Set<String> retainedFiles = new HashSet<>();
    private final Set<String> releasedFiles = new HashSet<>();

    /** Plans on exactly this version. */
    public SnapshotExpiry(TableState table, Instant cutoff) {
        this.table = table;
        TableMetadata metadata = table.metadata();
        table.checkWritable();
        table.metadataStore().verifyOwnership();
        if (TableProperties.sharesOwnFiles(metadata)) {
            throw new LakehouseException(
                    ErrorCode.READ_ONLY,
                    "Cannot delete files of " + table.name() + ": its property gc.enabled is false, so other tables may"
                            + " share them");
        }
        sharesDirectory = table.metadataStore().sharesDirectory(table.stored());
        Retention retention = new Retention(metadata, table.environment().now(), cutoff);
        expired = new HashSet<>(metadata.snapshots().keySet());
        expired.removeAll(retention.retainedSnapshots());
        if (!expired.isEmpty()) {
            expired.removeAll(FormerHeads.since(cutoff, table));
        }
        retention.expiredRefs().forEach(name -> updates.add(new MetadataUpdate.RemoveRef(name)));
        if (!expired.isEmpty()) {
            updates.add(new MetadataUpdate.RemoveSnapshots(Set.copyOf(expired)));
        }
        try {
            collectFiles();
        } catch (LakehouseException e) {
            throw e.code() == ErrorCode.FILE_NOT_FOUND && !isNewest() ? table.conflict("vacuumed it") : e;
        }
    }

    private boolean isNewest() {
        return Objects.equals(table.refresh().stored().file(), table.stored().file());
    }

    private void collectFiles() {
        TableMetadata before = table.metadata();
        TableMetadata after = table.with(updates).metadata();
        SnapshotFiles files = new SnapshotFiles(table);
        after.snapshots().values().forEach(snapshot -> files.visit(snapshot, retainedFiles::add));
        retainedFiles.addAll(after.statisticsFiles());
        retainMetadataFiles(before);

        // Whatever a missing file would have named is left to go as an orphan.
        expired.forEach(
                id -> files.visitWhatRemains(requireNonNull(before.snapshots().get(id)), releasedFiles::add));
        releasedFiles.addAll(before.statisticsFiles());
        releasedFiles.removeAll(retainedFiles);
    }

    /** A logged file is spelt as its writer reached the table, perhaps through a link that has since gone. */
    private void retainMetadataFiles(TableMetadata metadata) {
        String current = requireNonNull(table.stored().file());
        retainedFiles.add(current);
        for (TableMetadata.MetadataLogEntry entry : metadata.metadataLog()) {
            retainedFiles.add(entry.location());
            retainedFiles.add(Locations.child(Locations.parent(current), Locations.name(entry.location())));
        }
    }

    @Override
    public int versionCount() {
        return expired.size();
    }

    @Override
    public Set<String> retainedFiles() {
        return Collections.unmodifiableSet(retainedFiles);
    }

    @Override
    public Set<String> releasedFiles() {
        return Collections.unmodifiableSet(releasedFiles);
    }

    /** Hidden names belong to other tools, except partition directories and our own temporary files. */
    @Override
    public boolean protects(String relativePath) {
        return sharesDirectory
                || Locations.name(relativePath).equals(VersionedDirectory.HINT)
                || Arrays.stream(relativePath.split("/"))
                        .filter(name -> !name.contains("=") && !name.endsWith(".tmp"))
                        .anyMatch(name -> name.startsWith(".") || name.startsWith("_"));
    }

    @Override
    public boolean commit(Predicate<String> isSpared) {
        if (updates.isEmpty()) {
            return true;
        }
        try {
            new CommitLoop(table.environment()).commit(table.name(), () -> {
                if (!isNewest()) {
                    throw table.conflict("changed it");
                }
                return table.attempt(updates, table.newOutputFiles());
            });
            return !table.metadataStore().commitsOnNewerVersions() || hasNoNewRefs();
        } catch (LakehouseException e) {
            if (e.code() != ErrorCode.COMMIT_CONFLICT) {
                throw e;
            }
            return false;
        }
    }

    /** No requirement can rule out a new branch or tag, which may need files that the plan releases. */
    private boolean hasNoNewRefs() {
        return table.metadata()
                .refs()
                .keySet()
                .containsAll(table.refresh().metadata().refs().keySet());
    }
}
