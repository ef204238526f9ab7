package io.lakehouse.storage.delta.log;

import io.lakehouse.storage.commit.Attempt;
import io.lakehouse.storage.delta.action.Action;
import io.lakehouse.storage.delta.action.Property;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.ObjectStore;
import java.util.Arrays;
import java.util.List;

/**
 * Tries to create the log file that follows a version. Its {@code commitInfo} holds a UUID, so its bytes are its mark.
 *
 * <p>Old log files may be cleaned up, and a slow writer could then "win" a number that was taken long ago. The table
 * may also be dropped, and another made in its place. So a commit counts only if the file that its base was read from
 * is there both before and after.
 */
final class LogAttempt implements Attempt {
    private final TableState base;
    private final ObjectStore store;
    private final String file;
    private final byte[] content;
    private final List<String> ownFiles;

    LogAttempt(TableState base, List<Action> actions, List<String> ownFiles) {
        this.base = base;
        this.store = base.log().store();
        this.file = base.log().commitFile(base.version() + 1);
        this.content = Action.toBytes(actions);
        this.ownFiles = List.copyOf(ownFiles);
    }

    @Override
    public boolean publish() {
        if (!baseHolds() || !store.putIfAbsent(file, content)) {
            return false;
        }
        try {
            if (baseHolds()) {
                return true;
            }
            if (isStranded()) {
                store.delete(file);
                return false;
            }
        } catch (LakehouseException e) {
            throw new LakehouseException(ErrorCode.COMMIT_UNKNOWN, e.getMessage(), e);
        }
        throw new LakehouseException(
                ErrorCode.COMMIT_UNKNOWN, "version " + base.version() + " vanished during the commit");
    }

    private boolean baseHolds() {
        Fingerprint source = base.state().source();
        return source == null || source.holds(store);
    }

    /** Whether our file was created after the table had left the directory, so that it follows nothing of ours. */
    private boolean isStranded() {
        LogListing listing = base.log().list();
        long version = base.version() + 1;
        // Clean-up would have left a later checkpoint, and would not have left another file in the place of our base.
        boolean followsNothing = listing.newestVersion() == version
                && (listing.commits().containsKey(base.version())
                        || listing.checkpoints().ceilingKey(version) == null);
        return followsNothing && isOurs();
    }

    private boolean isOurs() {
        return Arrays.equals(store.readAll(file), content);
    }

    /** A write that never arrived is sent again: once the name is taken, by either, the outcome is certain. */
    @Override
    public Outcome resolve() {
        if (store.stat(file).isEmpty() && baseHolds()) {
            store.putIfAbsent(file, content);
        }
        boolean ours = isOurs();
        if (!baseHolds()) {
            return Outcome.UNKNOWN;
        }
        return ours ? Outcome.COMMITTED : Outcome.LOST;
    }

    @Override
    public void afterCommit() {
        Replay replay = new Replay(base.place(), base.state());
        replay.apply(file, Action.parseAll(content));
        TableState committed = base.with(replay.finish(base.version() + 1, Fingerprint.of(file, content)));
        boolean checkpoints = committed.version() > 0
                && committed.version() % committed.definition().get(Property.CHECKPOINT_INTERVAL) == 0;
        new LogLoader(base.log())
                .remember(
                        checkpoints
                                ? committed
                                        .state()
                                        .withoutExpiredTombstones(
                                                base.environment().now())
                                : committed.state());
        if (checkpoints) {
            new CheckpointWriter(committed).write();
            LogCleanup cleanup = new LogCleanup(committed);
            cleanup.keepFrom(cleanup.oldestRetained(
                    committed.history(), base.environment().now()));
        }
    }

    @Override
    public void discard() {
        ownFiles.forEach(store::delete);
    }
}
