package io.lakehouse.storage.delta.log;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.lakehouse.storage.cache.SharedCaches;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** Builds the state of a version from the newest checkpoint before it and the commits between. */
public final class LogLoader {
    private static final int MAX_LISTINGS = 3;
    private static final int BYTES_PER_FILE = 4096;
    private static final int BYTES_PER_TABLE = 64 << 10;

    /** The newest state seen of each table, by directory, so that a statement reads only the commits since. */
    private static final Cache<String, LogState> LAST_SEEN = SharedCaches.register(Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(Runtime.getRuntime().maxMemory() / 8)
            .<String, LogState>weigher((location, state) -> sizeOf(state))
            .build());

    private final LogDirectory log;

    public LogLoader(LogDirectory log) {
        this.log = log;
    }

    public LogState newest() {
        LogState seen = LAST_SEEN.getIfPresent(log.location());
        return seen == null ? remember(load(OptionalLong.empty())) : newest(seen);
    }

    /** The newest version, given an earlier one that may turn out to belong to another table. */
    public LogState newest(LogState earlier) {
        return remember(catchUp(earlier).orElseGet(() -> load(OptionalLong.empty())));
    }

    /** Fails with {@code VERSION_NOT_FOUND} if the log no longer reaches back so far. */
    public LogState at(long version) {
        return load(OptionalLong.of(version));
    }

    LogState remember(LogState state) {
        LAST_SEEN.put(log.location(), state);
        return state;
    }

    /** Clean-up deletes the oldest files first, so if the source is still there afterwards, no commit was missed. */
    private Optional<LogState> catchUp(LogState earlier) {
        long last = earlier.version();
        while (log.store().stat(log.commitFile(last + 1)).isPresent()) {
            last++;
        }
        Fingerprint source = earlier.source();
        boolean followedByGap = log.store().stat(log.commitFile(last + 2)).isPresent()
                && log.store().stat(log.commitFile(last + 1)).isEmpty();
        if (source == null || followedByGap || !source.holds(log.store())) {
            return Optional.empty();
        }
        if (last == earlier.version()) {
            return Optional.of(earlier);
        }
        try {
            Replay replay = new Replay(log.table(), earlier);
            Fingerprint newest = source;
            for (long version = earlier.version() + 1; version <= last; version++) {
                newest = applyJson(replay, log.commitFile(version));
            }
            return source.holds(log.store()) ? Optional.of(replay.finish(last, newest)) : Optional.empty();
        } catch (LakehouseException e) {
            if (e.code() != ErrorCode.FILE_NOT_FOUND) {
                throw e;
            }
            return Optional.empty();
        }
    }

    /** A file that was listed may be cleaned up before it is read; the next listing then shows a newer checkpoint. */
    private LogState load(OptionalLong wanted) {
        for (int round = 1; ; round++) {
            LogListing listing = log.list();
            if (listing.newestVersion() < 0) {
                throw new LakehouseException(
                        ErrorCode.FILE_NOT_FOUND, "Table " + log.table().name() + " has no log in " + log.location());
            }
            long version = wanted.orElse(listing.newestVersion());
            try {
                return replay(listing, version);
            } catch (LakehouseException e) {
                if (e.code() != ErrorCode.FILE_NOT_FOUND) {
                    throw e;
                }
                if (round == MAX_LISTINGS) {
                    throw unreachable(version, wanted.isPresent(), e);
                }
            }
        }
    }

    private LakehouseException unreachable(long version, boolean isEarlier, LakehouseException cause) {
        String table = log.table().name();
        return isEarlier
                ? new LakehouseException(
                        ErrorCode.VERSION_NOT_FOUND,
                        "Table " + table + " has no version " + version + "; it may have expired",
                        cause)
                : new LakehouseException(
                        ErrorCode.CORRUPT_DATA, "The log of " + table + " has a gap: " + cause.getMessage(), cause);
    }

    private LogState replay(LogListing listing, long target) {
        Replay replay = new Replay(log.table());
        long reached = -1;
        Fingerprint source = null;
        Map.Entry<Long, List<String>> checkpoint = listing.checkpoints().floorEntry(target);
        if (checkpoint != null) {
            String first = checkpoint.getValue().get(0);
            replay.apply(first, new CheckpointReader(log).read(checkpoint.getValue()));
            reached = checkpoint.getKey();
            source = Fingerprint.read(log.store(), first);
        }
        while (reached < target) {
            Map.Entry<Long, String> compaction =
                    listing.compactionsFrom(reached + 1).floorEntry(target);
            boolean skips = compaction != null && compaction.getKey() > reached;
            Map.Entry<Long, String> step =
                    skips ? requireNonNull(compaction) : Map.entry(reached + 1, log.commitFile(reached + 1));
            source = applyJson(replay, step.getValue());
            reached = step.getKey();
        }
        if (listing.commits().containsKey(target)) {
            source = Fingerprint.read(log.store(), log.commitFile(target));
        }
        LogState state = replay.finish(target, requireNonNull(source));
        listing.checksum(target).ifPresent(checksum -> VersionChecksum.verify(log.store(), checksum, state));
        return state;
    }

    private Fingerprint applyJson(Replay replay, String file) {
        byte[] content = log.store().readAll(file);
        replay.apply(file, LogDirectory.parse(file, content));
        return Fingerprint.of(file, content);
    }

    private static int sizeOf(LogState state) {
        long files = (long) state.files().size() + state.tombstones().size();
        return (int) Math.min(Integer.MAX_VALUE, BYTES_PER_TABLE + files * BYTES_PER_FILE);
    }
}
