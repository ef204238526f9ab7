package io.lakehouse.storage.delta.log;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.lakehouse.storage.cache.SharedCaches;
import io.lakehouse.storage.delta.action.FileAction;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.work.WorkContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Builds the state of a version from the newest checkpoint before it and the commits between. */
public final class LogLoader {
    private static final int MAX_LISTINGS = 3;
    private static final int FILES_PER_LISTING = 200;
    private static final int BYTES_PER_FILE = 4096;
    private static final int BYTES_PER_TABLE = 64 << 10;

    /** The newest state seen of each table, by directory, so that a statement reads only the commits since. */
    private static final Cache<String, LogState> LAST_SEEN = SharedCaches.register(
            Caffeine.newBuilder()
                    .executor(Runnable::run)
                    .maximumWeight(Runtime.getRuntime().maxMemory() / 8)
                    .<String, LogState>weigher((location, state) -> sizeOf(state))
                    .build(),
            Locations::parent);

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
        Optional<LogState> caughtUp =
                log.store().isRemote(log.location()) ? catchUpByListing(earlier) : catchUp(earlier);
        return remember(caughtUp.orElseGet(() -> load(OptionalLong.empty())));
    }

    /** Fails with {@code VERSION_NOT_FOUND} if the log no longer reaches back so far. */
    public LogState at(long version) {
        return load(OptionalLong.of(version));
    }

    LogState remember(LogState state) {
        LAST_SEEN.put(log.location(), state);
        SharedCaches.noteVersion(
                log.table().location(),
                state.version(),
                () -> state.files().values().stream().map(FileAction::location).collect(toSet()));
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
                String file = log.commitFile(version);
                newest = applyJson(replay, file, log.store().readAll(file));
            }
            return source.holds(log.store()) ? Optional.of(replay.finish(last, newest)) : Optional.empty();
        } catch (LakehouseException e) {
            if (e.code() != ErrorCode.FILE_NOT_FOUND) {
                throw e;
            }
            return Optional.empty();
        }
    }

    /** As {@link #catchUp}, for one request if nothing is new. After many commits, a checkpoint is the faster way. */
    private Optional<LogState> catchUpByListing(LogState earlier) {
        Fingerprint source = earlier.source();
        List<StoredObject> files = log.listFrom(earlier.version(), FILES_PER_LISTING);
        Optional<StoredObject> listed = files.stream()
                .filter(file -> source != null && file.location().equals(source.location()))
                .findFirst();
        // The limit counts a directory of sidecars too.
        if (listed.isEmpty() || files.size() >= FILES_PER_LISTING - 1) {
            return Optional.empty();
        }
        LogListing listing = new LogListing(files);
        try {
            StoredObject file = listed.get();
            if (!Fingerprint.read(log.store(), file.location(), file.version()).equals(source)) {
                return Optional.empty();
            }
            if (listing.newestVersion() <= earlier.version()) {
                return Optional.of(earlier);
            }
            Replay replay = new Replay(log.table(), earlier);
            Fingerprint newest = applyUpTo(listing.newestVersion(), replay, earlier.version(), listing);
            return requireNonNull(source).holds(log.store())
                    ? Optional.of(replay.finish(listing.newestVersion(), requireNonNull(newest)))
                    : Optional.empty();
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
        Fingerprint last = applyUpTo(target, replay, reached, listing);
        source = last == null ? source : last;
        StoredObject commit = listing.commits().get(target);
        if (commit != null) {
            source = Fingerprint.read(log.store(), commit.location(), commit.version());
        }
        checkNotSwapped(commit);
        LogState state = replay.finish(target, requireNonNull(source));
        listing.checksum(target).ifPresent(checksum -> VersionChecksum.verify(log.store(), checksum, state));
        return state;
    }

    /** On a disk one table takes another's place in an instant, so the files that were read may be of both. */
    private void checkNotSwapped(@Nullable StoredObject listed) {
        if (listed != null
                && !log.store().isRemote(log.location())
                && log.store()
                        .stat(listed.location())
                        .filter(listed::isSameFile)
                        .isEmpty()) {
            throw new LakehouseException(ErrorCode.FILE_NOT_FOUND, listed.location() + " went while it was being read");
        }
    }

    /** Applies the commits after a version, and gives the fingerprint of the last file, if there was any. */
    private @Nullable Fingerprint applyUpTo(long target, Replay replay, long after, LogListing listing) {
        WorkContext readers = WorkContext.forCallsTo(log.store(), log.location());
        Fingerprint last = null;
        for (long reached = after; reached < target; ) {
            List<String> files = new ArrayList<>();
            while (reached < target && files.size() < readers.threads()) {
                Map.Entry<Long, String> compaction =
                        listing.compactionsFrom(reached + 1).floorEntry(target);
                boolean skips = compaction != null && compaction.getKey() > reached;
                Map.Entry<Long, String> step =
                        skips ? requireNonNull(compaction) : Map.entry(reached + 1, log.commitFile(reached + 1));
                files.add(step.getValue());
                reached = step.getKey();
            }
            List<byte[]> contents = readers.map(files, file -> log.store().readAll(file));
            for (int i = 0; i < files.size(); i++) {
                last = applyJson(replay, files.get(i), contents.get(i));
            }
        }
        return last;
    }

    private Fingerprint applyJson(Replay replay, String file, byte[] content) {
        replay.apply(file, LogDirectory.parse(file, content));
        return Fingerprint.of(file, content);
    }

    private static int sizeOf(LogState state) {
        long files = (long) state.files().size() + state.tombstones().size();
        return (int) Math.min(Integer.MAX_VALUE, BYTES_PER_TABLE + files * BYTES_PER_FILE);
    }
}
