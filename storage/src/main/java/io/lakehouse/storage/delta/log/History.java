package io.lakehouse.storage.delta.log;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.lakehouse.storage.delta.action.Action;
import io.lakehouse.storage.delta.action.Property;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.json.Json;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * The commits that the log still holds, up to one version, and their times. A time is the commit's own
 * {@code inCommitTimestamp} once that feature is on. Before, it is the file's modification time, forced to increase.
 */
public final class History {
    public static final String COMMIT_TIMESTAMP = "inCommitTimestamp";

    private final LogDirectory log;
    private final long firstTimestamped;
    private final NavigableMap<Long, Long> fileTimes = new TreeMap<>();

    public History(LogDirectory log, LogState newest) {
        this.log = log;
        Definition definition = newest.definition();
        firstTimestamped =
                definition.hasCommitTimestamps() ? definition.get(Property.TIMESTAMPS_SINCE_VERSION) : Long.MAX_VALUE;
        long previous = Long.MIN_VALUE;
        for (Map.Entry<Long, StoredObject> commit :
                log.list().commits().headMap(newest.version(), true).entrySet()) {
            previous = Math.max(previous + 1, commit.getValue().modified().toEpochMilli());
            fileTimes.put(commit.getKey(), previous);
        }
    }

    public NavigableSet<Long> versions() {
        return Collections.unmodifiableNavigableSet(fileTimes.navigableKeySet());
    }

    /** The time of one of {@link #versions}. */
    public Instant timeOf(long version) {
        return Instant.ofEpochMilli(
                version < firstTimestamped ? requireNonNull(fileTimes.get(version)) : commitTimestamp(log, version));
    }

    /** The version that was current at a time; empty if the history starts later. */
    public Optional<Long> versionAt(Instant time) {
        // Times rise within each kind, but in a copied table the files' times are later than the commits' own.
        return unlessCleanedUp(() -> lastUpTo(time, versions().tailSet(firstTimestamped, true))
                        .or(() -> lastUpTo(time, versions().headSet(firstTimestamped, false))))
                .orElse(Optional.empty());
    }

    /** A binary search, since each time may cost reading a commit. */
    private Optional<Long> lastUpTo(Instant time, NavigableSet<Long> rising) {
        List<Long> candidates = List.copyOf(rising);
        int low = 0;
        int high = candidates.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (timeOf(candidates.get(middle)).isAfter(time)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low == 0 ? Optional.empty() : Optional.of(candidates.get(low - 1));
    }

    /** Empty if the step reads one of {@link #versions} that another writer's clean-up of the log has since deleted. */
    public static <T> Optional<T> unlessCleanedUp(Supplier<T> step) {
        try {
            return Optional.of(step.get());
        } catch (LakehouseException e) {
            if (e.code() != ErrorCode.FILE_NOT_FOUND) {
                throw e;
            }
            return Optional.empty();
        }
    }

    /** A missing node if the commit has none. */
    public static JsonNode commitInfo(List<Action> commit) {
        return commit.stream()
                .filter(action -> action.is(Action.COMMIT_INFO))
                .<JsonNode>map(Action::body)
                .findFirst()
                .orElse(MissingNode.getInstance());
    }

    public static long commitTimestamp(LogDirectory log, long version) {
        JsonNode info = commitInfo(log.readCommit(version));
        try {
            return Json.int64(info, COMMIT_TIMESTAMP);
        } catch (LakehouseException e) {
            throw e.at(log.commitFile(version));
        }
    }
}
