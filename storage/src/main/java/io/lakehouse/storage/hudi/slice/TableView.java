package io.lakehouse.storage.hudi.slice;

import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.hudi.config.TableConfig;
import io.lakehouse.storage.hudi.timeline.Action;
import io.lakehouse.storage.hudi.timeline.CommitMetadata;
import io.lakehouse.storage.hudi.timeline.GroupId;
import io.lakehouse.storage.hudi.timeline.Timeline;
import io.lakehouse.storage.hudi.timeline.WriteStat;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.table.TablePlace;
import io.lakehouse.storage.work.WorkContext;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The file slices of a table as of one instant. The directory says which files there are, and the timeline which of
 * them count. What the active commits say they wrote is checked against it, so that a file which was cleaned or lost is
 * an error rather than missing rows. Thread-safe.
 */
public final class TableView {
    private final TablePlace place;
    private final TableConfig config;
    private final Timeline timeline;
    private final String lastInstant;

    private final Optional<String> lastCompletion;
    private @Nullable SliceCache cache;
    private @Nullable List<FileSlice> slices;

    /** Lists nothing yet. Instants after {@code lastInstant} do not count. */
    public TableView(TablePlace place, TableConfig config, Timeline timeline, String lastInstant) {
        this(place, config, timeline, lastInstant, Optional.empty());
    }

    private TableView(
            TablePlace place,
            TableConfig config,
            Timeline timeline,
            String lastInstant,
            Optional<String> lastCompletion) {
        this.lastCompletion = lastCompletion;
        this.place = place;
        this.config = config;
        this.timeline = timeline;
        this.lastInstant = lastInstant;
    }

    /** The version with every completed commit. */
    public static TableView newest(TablePlace place, TableConfig config, Timeline timeline, SliceCache cache) {
        List<Action> commits = timeline.commits();
        TableView view = new TableView(
                place,
                config,
                timeline,
                commits.isEmpty() ? "" : commits.get(commits.size() - 1).time());
        view.cache = cache;
        return view;
    }

    /** Without the instants that began early enough, but completed after this time. */
    public TableView completedBy(String time) {
        return new TableView(place, config, timeline, lastInstant, Optional.of(time));
    }

    /** Whether the files and blocks of an instant are part of this version. */
    public boolean includes(String instant) {
        return instant.compareTo(lastInstant) <= 0
                && timeline.isCommitted(instant)
                && lastCompletion
                        .filter(last -> timeline.isActive(instant)
                                && timeline.completionOf(instant).compareTo(last) > 0)
                        .isEmpty();
    }

    /** The completed commits of the active timeline up to this version. */
    public List<Action> commits() {
        return timeline.commits().stream()
                .filter(commit -> includes(commit.time()))
                .toList();
    }

    /** By partition and file id. */
    public synchronized List<FileSlice> slices() {
        if (slices == null) {
            slices = cache == null ? findSlices() : cache.slices(place.location(), commits(), this::findSlices);
        }
        return slices;
    }

    private record Written(String instant, WriteStat stat) {}

    private List<FileSlice> findSlices() {
        Set<GroupId> replaced = new HashSet<>();
        Map<GroupId, List<Written>> written = new HashMap<>();
        List<Action> commits = commits();
        List<CommitMetadata> read =
                WorkContext.forCallsTo(place.store(), place.location()).map(commits, timeline::metadata);
        for (int i = 0; i < commits.size(); i++) {
            Action commit = commits.get(i);
            CommitMetadata metadata = read.get(i);
            replaced.addAll(metadata.replaced());
            for (WriteStat stat : metadata.files()) {
                written.computeIfAbsent(stat.group(), id -> new ArrayList<>()).add(new Written(commit.time(), stat));
            }
        }
        NavigableMap<GroupId, List<GroupFile>> listed = GroupListing.of(place);
        written.keySet().forEach(id -> listed.putIfAbsent(id, List.of()));
        listed.keySet().removeAll(replaced);

        Map<GroupId, FileSlice> found = new LinkedHashMap<>();
        listed.forEach((id, files) -> {
            List<Written> expected = written.getOrDefault(id, List.of());
            FileSlice slice = newestSlice(id, files, expected);
            checkComplete(slice, expected);
            if (!slice.files().isEmpty()) {
                found.put(id, slice);
            }
        });
        checkNoneCleaned(found.keySet(), replaced);
        return List.copyOf(found.values());
    }

    private FileSlice newestSlice(GroupId id, List<GroupFile> files, List<Written> expected) {
        Set<String> named =
                expected.stream().map(file -> file.stat().fileName()).collect(Collectors.toSet());
        // A task that was tried twice leaves a second base file, which its commit does not name.
        Optional<GroupFile> base = files.stream()
                .filter(file -> !file.isLog() && includes(file.instant()))
                .filter(file -> !timeline.isActive(file.instant())
                        || named.contains(file.stored().name()))
                .max(GroupFile.ORDER);
        String start = base.map(GroupFile::instant).orElse("");
        return new FileSlice(
                id,
                base,
                files.stream()
                        .filter(file -> file.isLog() && follows(file, start))
                        // A transaction that wrote a log and then a base file has no use for the log.
                        .filter(log -> config.hasLegacyLayout()
                                || !log.instant().equals(start)
                                || !timeline.isActive(start)
                                || named.contains(log.stored().name()))
                        .sorted(GroupFile.ORDER)
                        .toList());
    }

    /** A pending compaction has no base file yet, so the logs before and after it follow the same one. */
    private boolean follows(GroupFile log, String start) {
        boolean startedLater = log.instant().compareTo(start) >= 0;
        if (config.hasLegacyLayout()) {
            return startedLater && log.instant().compareTo(lastInstant) <= 0;
        }
        return includes(log.instant())
                && (startedLater || timeline.completionOf(log.instant()).compareTo(start) >= 0);
    }

    private void checkComplete(FileSlice slice, List<Written> expected) {
        String start = slice.base().map(GroupFile::instant).orElse("");
        Map<String, Long> lengths = slice.files().stream()
                .map(GroupFile::stored)
                .collect(Collectors.toMap(StoredObject::name, StoredObject::length));
        for (Written file : expected) {
            String name = file.stat().fileName();
            boolean isOlderLog = GroupFile.of(new StoredObject(name, 0, Instant.EPOCH))
                    .filter(parsed -> parsed.instant().compareTo(start) < 0)
                    .isPresent();
            if (file.instant().compareTo(start) < 0 || isOlderLog) {
                continue;
            }
            String path = slice.group().pathOf(name);
            Long length = lengths.get(name);
            if (length == null) {
                throw missing("the file " + path);
            }
            if (name.startsWith(".") && length < file.stat().length()) {
                throw Damage.locate(
                        Damage.of("it is shorter than the instant " + file.instant() + " left it"),
                        Locations.child(place.location(), path));
            }
        }
    }

    /** A group that a later commit first rewrites or replaces was there before, even if its own commit is archived. */
    private void checkNoneCleaned(Set<GroupId> found, Set<GroupId> replaced) {
        Set<GroupId> known = new HashSet<>(found);
        known.addAll(replaced);
        for (Action commit : timeline.commits()) {
            if (includes(commit.time())) {
                continue;
            }
            CommitMetadata metadata = timeline.metadata(commit);
            for (WriteStat stat : metadata.files()) {
                if (known.add(stat.group())
                        && stat.previousCommit().filter(this::includes).isPresent()) {
                    throw missing(
                            "the file group " + stat.group().pathOf(stat.group().fileId()));
                }
            }
            for (GroupId group : metadata.replaced()) {
                if (known.add(group)) {
                    throw missing("the file group " + group.pathOf(group.fileId()));
                }
            }
        }
    }

    private LakehouseException missing(String what) {
        return new LakehouseException(
                ErrorCode.FILE_NOT_FOUND,
                "The instant " + lastInstant + " of " + place.name() + " needs " + what
                        + ", which was cleaned or lost");
    }
}
