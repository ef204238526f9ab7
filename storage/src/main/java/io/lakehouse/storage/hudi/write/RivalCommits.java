package io.lakehouse.storage.hudi.write;

import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.hudi.commit.PendingInstant;
import io.lakehouse.storage.hudi.config.PartitionPath;
import io.lakehouse.storage.hudi.config.TableConfig;
import io.lakehouse.storage.hudi.config.TableShape;
import io.lakehouse.storage.hudi.scan.TableState;
import io.lakehouse.storage.hudi.timeline.Action;
import io.lakehouse.storage.hudi.timeline.CommitMetadata;
import io.lakehouse.storage.hudi.timeline.GroupId;
import io.lakehouse.storage.hudi.timeline.WriteStat;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks a session's changes against what has been committed since its version. */
final class RivalCommits {
    private RivalCommits() {}

    /**
     * Fails with {@code COMMIT_CONFLICT} if a rival changed one of the same file groups, or a partition that was read.
     * So it does if both added keys to one partition: those may be the same keys, in different groups.
     */
    static void check(TableState base, TableState now, List<WriteStat> ours, Filter read) {
        TableShape shape = base.shape(base.view());
        TableShape present = now.shape(now.view());
        if (!present.schema().equals(shape.schema())
                || !present.key().equals(shape.key())
                || !present.partitioning().equals(shape.partitioning())
                || !present.config().get(TableConfig.TYPE).equals(shape.config().get(TableConfig.TYPE))) {
            throw PendingInstant.conflict(now.place(), "its definition has changed");
        }
        List<Action> known = base.timeline().commits();
        Set<String> knownTimes = known.stream().map(Action::time).collect(Collectors.toSet());
        if (!known.isEmpty()
                && now.timeline().commits().stream()
                        .noneMatch(commit ->
                                commit.time().equals(known.get(known.size() - 1).time()))) {
            throw PendingInstant.conflict(now.place(), "the instant that was read has been archived or rolled back");
        }
        Set<GroupId> groups = ours.stream().map(WriteStat::group).collect(Collectors.toSet());
        Set<String> grown = ours.stream()
                .filter(stat -> stat.inserts() > 0)
                .map(stat -> stat.group().partition())
                .collect(Collectors.toSet());
        for (Action rival : now.timeline().commits()) {
            if (knownTimes.contains(rival.time())) {
                continue;
            }
            CommitMetadata commit = now.timeline().metadata(rival);
            for (GroupId group : Stream.concat(
                            commit.files().stream().map(WriteStat::group), commit.replaced().stream())
                    .toList()) {
                if (groups.contains(group)
                        || grown.contains(group.partition())
                        || new PartitionPath(shape, group.partition()).mightMatch(read)) {
                    throw PendingInstant.conflict(
                            now.place(),
                            "the instant " + rival.time() + " has changed " + group.pathOf(group.fileId()));
                }
            }
        }
    }
}
