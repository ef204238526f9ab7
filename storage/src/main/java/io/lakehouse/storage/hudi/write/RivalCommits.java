package io.lakehouse.storage.hudi.write;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.file.FieldMatching;
import io.lakehouse.storage.file.FileFormat;
import io.lakehouse.storage.file.formats.DataFiles;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.hudi.commit.PendingInstant;
import io.lakehouse.storage.hudi.config.MetaColumns;
import io.lakehouse.storage.hudi.config.PartitionPath;
import io.lakehouse.storage.hudi.config.TableConfig;
import io.lakehouse.storage.hudi.config.TableShape;
import io.lakehouse.storage.hudi.key.WantedKeys;
import io.lakehouse.storage.hudi.merge.SliceMerge;
import io.lakehouse.storage.hudi.scan.HudiSnapshot;
import io.lakehouse.storage.hudi.scan.TableState;
import io.lakehouse.storage.hudi.slice.FileSlice;
import io.lakehouse.storage.hudi.timeline.Action;
import io.lakehouse.storage.hudi.timeline.CommitMetadata;
import io.lakehouse.storage.hudi.timeline.GroupId;
import io.lakehouse.storage.hudi.timeline.Timeline;
import io.lakehouse.storage.hudi.timeline.WriteStat;
import io.lakehouse.storage.io.InputFile;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.key.KeyTable;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.work.WorkContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The commits that have completed since a session's version. Its checks fail with {@code COMMIT_CONFLICT}. */
final class RivalCommits {

    /** The keys of a larger file are not compared, since the table is locked meanwhile. */
    private static final long MAX_COMPARED_KEYS = 500_000;

    private final TableState base;
    private final HudiSnapshot before;
    private final HudiSnapshot after;

    /** The groups that rivals have written or replaced, each with one such instant. */
    private final Map<GroupId, String> changed = new TreeMap<>();

    private final Set<GroupId> withChangedRows = new HashSet<>();
    private final List<Action> rivals;

    /** Fails if the table is no longer the one that was read. {@code before} has the slices of {@code base}. */
    RivalCommits(TableState base, HudiSnapshot before, TableState now) {
        this.base = base;
        this.before = before.withShape(base.shape(base.view()));
        this.after = now.snapshot(now.view());
        checkSameDefinition(this.before.shape(), after.shape());
        Set<String> known = base.timeline().commits().stream().map(Action::time).collect(Collectors.toSet());
        checkAllActive(known, now.timeline());
        rivals = now.timeline().commits().stream()
                .filter(commit -> !known.contains(commit.time()))
                .toList();
        List<CommitMetadata> commits = new ArrayList<>();
        for (Action rival : rivals) {
            CommitMetadata commit = now.timeline().metadata(rival);
            commits.add(commit);
            Stream.concat(commit.files().stream().map(WriteStat::group), commit.replaced().stream())
                    .forEach(group -> {
                        changed.put(group, rival.time());
                        if (!commit.onlyRearranges()) {
                            withChangedRows.add(group);
                        }
                    });
        }
        followMovedRows(commits);
    }

    /** Clustering moves rows to new groups, which then hold whatever a rival changed in the old ones. */
    private void followMovedRows(List<CommitMetadata> commits) {
        int count = 0;
        while (count < withChangedRows.size()) {
            count = withChangedRows.size();
            for (CommitMetadata commit : commits) {
                if (commit.replaced().stream().anyMatch(withChangedRows::contains)) {
                    commit.files().forEach(file -> withChangedRows.add(file.group()));
                }
            }
        }
    }

    private void checkSameDefinition(TableShape shape, TableShape present) {
        if (!present.schema().equals(shape.schema())
                || !present.key().equals(shape.key())
                || !present.partitioning().equals(shape.partitioning())
                || !present.config().orderingFields().equals(shape.config().orderingFields())
                || !present.config().get(TableConfig.TYPE).equals(shape.config().get(TableConfig.TYPE))) {
            throw PendingInstant.conflict(base.place(), "its definition has changed");
        }
    }

    /** Only the active timeline is searched for rivals, so none may have left it. */
    private void checkAllActive(Set<String> known, Timeline now) {
        String newest = known.stream().max(Comparator.naturalOrder()).orElse("");
        boolean intact = known.isEmpty()
                ? now.commits().isEmpty() || now.archivedCommits().isEmpty()
                : now.isActive(newest)
                        && base.timeline().pendingWrites().stream()
                                .noneMatch(pending -> !now.isActive(pending.time())
                                        && now.archivedCommits().stream()
                                                .anyMatch(
                                                        commit -> commit.time().equals(pending.time())));
        if (!intact) {
            throw PendingInstant.conflict(base.place(), "the instant that was read has been archived or rolled back");
        }
    }

    void checkNone() {
        if (!rivals.isEmpty()) {
            throw PendingInstant.conflict(
                    base.place(), "the instant " + rivals.get(0).time() + " has changed it");
        }
    }

    void checkUntouched(Stream<GroupId> groups) {
        groups.filter(changed::containsKey).findFirst().ifPresent(group -> {
            throw conflict(group);
        });
    }

    /** Fails if a changed group held or now holds a row that passes the filter. */
    void checkUnread(Filter read) {
        Set<GroupId> suspects = withChangedRows.stream()
                .filter(group -> new PartitionPath(after.shape(), group.partition()).mightMatch(read))
                .collect(Collectors.toSet());
        if (suspects.isEmpty()) {
            return;
        }
        for (HudiSnapshot version : List.of(before, after)) {
            for (FileSlice slice : version.slices().get()) {
                if (suspects.contains(slice.group()) && holdsAny(version, slice, read)) {
                    throw conflict(slice.group());
                }
            }
        }
    }

    private static boolean holdsAny(HudiSnapshot version, FileSlice slice, Filter filter) {
        try (BatchReader rows = version.read(slice, List.of(), filter, WorkContext.serial())) {
            return rows.next() != null;
        } catch (LakehouseException e) {
            if (e.code() == ErrorCode.FILE_NOT_FOUND) {
                // It has been cleaned, so nothing can be ruled out.
                return true;
            }
            throw e;
        }
    }

    /** Fails if a changed group has a key of one of these files: both sides may have inserted it. */
    void checkKeysDistinct(List<WriteStat> grown) {
        for (WriteStat ours : grown) {
            String partition = ours.group().partition();
            if (changed.keySet().stream().noneMatch(group -> group.partition().equals(partition))) {
                continue;
            }
            List<FileSlice> theirs = after.slices().get().stream()
                    .filter(slice -> slice.group().partition().equals(partition) && changed.containsKey(slice.group()))
                    .toList();
            if (theirs.isEmpty()) {
                continue;
            }
            if (ours.rows() > MAX_COMPARED_KEYS) {
                throw conflict(theirs.get(0).group());
            }
            WantedKeys keys = keysOf(ours);
            theirs.forEach(slice -> after.merge(slice).find(keys, failingFor(slice.group()), WorkContext.serial()));
        }
    }

    private WantedKeys keysOf(WriteStat file) {
        KeyTable keys = new KeyTable();
        InputFile input = base.place().store().open(Locations.child(base.place().location(), file.path()));
        try (DataFileReader reader = DataFiles.open(FileFormat.PARQUET, input, FieldMatching.byName());
                BatchReader rows = reader.readAll(List.of(MetaColumns.RECORD_KEY))) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                BytesVector values = (BytesVector) batch.column(0).flatten();
                for (int row = 0; row < values.size(); row++) {
                    keys.add(values, row);
                }
            }
        }
        return new WantedKeys(keys);
    }

    private SliceMerge.KeyVisitor failingFor(GroupId group) {
        return new SliceMerge.KeyVisitor() {
            @Override
            public void live(int key, long position, BytesVector orderings, int index) {
                throw conflict(group);
            }

            @Override
            public void deleted(int key) {
                throw conflict(group);
            }
        };
    }

    private LakehouseException conflict(GroupId group) {
        return PendingInstant.conflict(
                base.place(), "the instant " + changed.get(group) + " has changed " + group.pathOf(group.fileId()));
    }
}
