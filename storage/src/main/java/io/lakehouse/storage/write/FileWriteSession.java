package io.lakehouse.storage.write;

import io.lakehouse.storage.commit.Attempt;
import io.lakehouse.storage.commit.CommitLoop;
import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.work.WorkContext;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The write session of every format that names a row by its file and position. */
public final class FileWriteSession implements WriteSession {
    private final FileTarget target;
    private final Isolation isolation;
    private final CommitLoop commitLoop;
    private final Runnable beforeWrite;
    private final ReadSet reads = new ReadSet();

    /** The files that this session wrote and that no commit may refer to. */
    private final Set<String> ownedFiles = new HashSet<>();

    private PendingChanges pending = PendingChanges.NONE;
    private @Nullable FileWrite lastWrite;
    private boolean ended;

    public FileWriteSession(FileTarget target, Isolation isolation, Environment environment) {
        this(target, isolation, environment, () -> {});
    }

    /** A session that takes a step, which may fail, before each write. One that only reads never takes it. */
    public FileWriteSession(FileTarget target, Isolation isolation, Environment environment, Runnable beforeWrite) {
        this.beforeWrite = beforeWrite;
        this.target = target;
        this.isolation = isolation;
        this.commitLoop = new CommitLoop(environment);
    }

    @Override
    public Snapshot snapshot() {
        return new SessionSnapshot(target, pending, reads);
    }

    @Override
    public Write begin(WriteKind kind, WorkContext context) {
        checkIdle();
        beforeWrite.run();
        target.checkWritable(kind);
        FileWrite write = new FileWrite(new SessionSnapshot(target, pending, reads), kind, context, this::adopt);
        lastWrite = write;
        return write;
    }

    private void adopt(PendingChanges changes) {
        pending = changes;
        changes.added().values().forEach(added -> ownedFiles.add(storedAt(added)));
    }

    @Override
    public boolean hasChanges() {
        return target.isStaged() || !pending.isEmpty();
    }

    @Override
    public Runnable savepoint() {
        PendingChanges saved = pending;
        return () -> {
            checkIdle();
            pending = saved;
        };
    }

    @Override
    public void commit() {
        commit(attempts -> commitLoop.commit(target.base().name(), attempts));
    }

    @Override
    public void commit(Consumer<Supplier<Attempt>> publisher) {
        checkIdle();
        try {
            if (hasChanges()) {
                adopt(PendingFileMerger.merge(new SessionSnapshot(target, pending, reads)));
                publisher.accept(this::prepare);
                disownPendingFiles();
            }
        } catch (LakehouseException e) {
            if (e.code() == ErrorCode.COMMIT_UNKNOWN) {
                disownPendingFiles();
            }
            throw e;
        } catch (Error e) {
            // It may have struck after the commit point.
            disownPendingFiles();
            throw e;
        } finally {
            close();
        }
    }

    @SuppressWarnings("ReferenceEquality") // A format returns the base itself to say that nothing was committed.
    private Attempt prepare() {
        FileTarget.Head head = target.head();
        if (!target.isStaged() && head.snapshot() != target.base()) {
            Conflicts conflicts = new Conflicts(target.base(), head.snapshot());
            conflicts.checkDefinition();
            conflicts.checkChangedFiles(pending);
            if (isolation == Isolation.SERIALIZABLE) {
                conflicts.checkReads(reads.filter());
            }
        }
        checkFilesRemain();
        return head.prepare(pending.toFileChanges(!reads.isEmpty()));
    }

    /** A clean-up with too short a retention takes uncommitted files for orphans. */
    private void checkFilesRemain() {
        for (PendingChanges.AddedFile added : pending.added().values()) {
            if (target.layout().store().stat(storedAt(added)).isEmpty()) {
                throw new LakehouseException(
                        ErrorCode.COMMIT_CONFLICT,
                        "Could not commit to " + target.base().name() + ": the new file " + storedAt(added)
                                + " was deleted, perhaps by a VACUUM with a short retention");
            }
        }
    }

    private void disownPendingFiles() {
        pending.added().values().forEach(added -> ownedFiles.remove(storedAt(added)));
    }

    private static String storedAt(PendingChanges.AddedFile added) {
        return added.file().file().location();
    }

    private void checkIdle() {
        if (ended || (lastWrite != null && lastWrite.isOpen())) {
            throw new IllegalStateException(ended ? "The session has ended" : "A write is still open");
        }
    }

    @Override
    public void close() {
        ended = true;
        if (lastWrite != null) {
            lastWrite.close();
        }
        ownedFiles.forEach(location -> NewFiles.discard(target.layout().store(), location));
        ownedFiles.clear();
    }
}
