package io.lakehouse.storage.iceberg.rest;

import io.lakehouse.storage.commit.Attempt;
import io.lakehouse.storage.iceberg.metadata.MetadataUpdate;
import io.lakehouse.storage.iceberg.metadata.Requirement;
import io.lakehouse.storage.iceberg.metadata.TableMetadata;
import io.lakehouse.storage.iceberg.store.Commit;
import io.lakehouse.storage.iceberg.store.StoredMetadata;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a table's newest version shows of a commit whose reply was lost. The server names the metadata files, so the
 * commit can be told only by what it changed.
 */
enum CommitTrace {
    APPLIED,
    /** Not applied, and it no longer can be. */
    SUPERSEDED,
    /** Not applied, but it would be if it arrived now. */
    PENDING,
    UNCLEAR;

    static CommitTrace of(Commit commit, Optional<StoredMetadata> newest) {
        boolean creates = commit.base().file() == null;
        if (newest.isEmpty()) {
            return creates ? PENDING : UNCLEAR;
        }
        TableMetadata later = newest.get().metadata();
        if (isMarked(commit, later)) {
            return APPLIED;
        }
        if (!isSameTable(commit, later)) {
            return creates ? SUPERSEDED : UNCLEAR;
        }
        boolean addsSnapshot = addedSnapshots(commit).findAny().isPresent();
        if (!addsSnapshot && hasEffect(commit.result(0), commit.updates(), later)) {
            return APPLIED;
        }
        if (commit.requirements().stream().allMatch(requirement -> requirement.holdsFor(later))) {
            return PENDING;
        }
        boolean lost = followsDirectly(later, commit.base()) || commit.outcomeIn(later) == Attempt.Outcome.LOST;
        return lost ? SUPERSEDED : UNCLEAR;
    }

    /** Whether the version holds something that no other commit could have made: a snapshot, or a new table's id. */
    static boolean isMarked(Commit commit, TableMetadata later) {
        return addedSnapshots(commit).anyMatch(later.snapshots()::containsKey)
                || (commit.base().file() == null && isSameTable(commit, later));
    }

    private static boolean isSameTable(Commit commit, TableMetadata later) {
        return new Requirement.SameTable(commit.base().metadata().uuid()).holdsFor(later);
    }

    private static Stream<Long> addedSnapshots(Commit commit) {
        return commit.updates().stream()
                .filter(MetadataUpdate.AddSnapshot.class::isInstance)
                .map(update -> ((MetadataUpdate.AddSnapshot) update).snapshot().id());
    }

    /** With one commit since the base, no second can have hidden the effect of ours. */
    private static boolean followsDirectly(TableMetadata later, StoredMetadata base) {
        List<TableMetadata.MetadataLogEntry> log = later.metadataLog();
        return !log.isEmpty() && log.get(log.size() - 1).location().equals(base.file());
    }

    /** Whether everything that the updates touch is as they would leave it. */
    private static boolean hasEffect(TableMetadata intended, List<MetadataUpdate> updates, TableMetadata later) {
        return updates.stream().allMatch(update -> {
            Function<TableMetadata, Object> touched = metadata -> touchedBy(update, metadata);
            return touched.apply(intended).equals(touched.apply(later));
        });
    }

    private static Object touchedBy(MetadataUpdate update, TableMetadata metadata) {
        if (update instanceof MetadataUpdate.UseSchema) {
            return metadata.schema();
        } else if (update instanceof MetadataUpdate.UseSpec) {
            return metadata.definitions().spec();
        } else if (update instanceof MetadataUpdate.UseSortOrder) {
            return metadata.definitions().sortOrder();
        } else if (update instanceof MetadataUpdate.SetRef set) {
            return valuesOf(metadata.refs(), Set.of(set.name()));
        } else if (update instanceof MetadataUpdate.RemoveRef remove) {
            return valuesOf(metadata.refs(), Set.of(remove.name()));
        } else if (update instanceof MetadataUpdate.RemoveSnapshots remove) {
            return valuesOf(metadata.snapshots(), remove.snapshotIds());
        } else if (update instanceof MetadataUpdate.SetProperties set) {
            return valuesOf(metadata.properties(), set.properties().keySet());
        } else if (update instanceof MetadataUpdate.RemoveProperties remove) {
            return valuesOf(metadata.properties(), remove.keys());
        }
        return metadata.formatVersion();
    }

    private static <K, V> Map<K, V> valuesOf(Map<K, V> map, Set<K> keys) {
        Map<K, V> chosen = new HashMap<>(map);
        chosen.keySet().retainAll(keys);
        return chosen;
    }
}
