package io.lakehouse.storage.hudi.commit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.table.TablePlace;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * Locking on an object store, where nothing tells that a process has died. The table's lock is a {@link Lease}. An
 * instant belongs to the writer that created its empty owner file, until another writer fills that file.
 */
final class LeaseLocking implements Locking {
    /** A writer that has started no file for so long counts as dead. If it is not, its commit fails. */
    private static final Duration MAX_SILENCE = Duration.ofHours(1);

    private static final byte[] SEIZED = "seized".getBytes(UTF_8);
    private static final Environment.Lock NOTHING_TO_RELEASE = () -> {};

    private final ObjectStore store;
    private final Environment environment;
    private final Lease.Queue queue;

    LeaseLocking(TablePlace place, Environment environment) {
        this.store = place.store();
        this.environment = environment;
        this.queue = new Lease.Queue(place, environment);
    }

    @Override
    public Optional<HeldLock> tryLockTable() {
        return queue.tryAcquire();
    }

    @Override
    public Optional<Environment.Lock> claim(InstantFiles instant) {
        return InstantFiles.createOnce(store, instant.owner(), new byte[0])
                ? Optional.of(NOTHING_TO_RELEASE)
                : Optional.empty();
    }

    @Override
    public boolean isStillClaimed(InstantFiles instant) {
        return store.stat(instant.owner()).filter(owner -> owner.length() == 0).isPresent();
    }

    /** The writer checks its claim under the table's lock, so it sees a seizure that was made under that lock. */
    @Override
    public Optional<Environment.Lock> seize(InstantFiles instant, StoredObject owner, HeldLock tableLock) {
        Instant cutoff = environment.now().minus(MAX_SILENCE);
        boolean alive = owner.length() == 0
                && (owner.modified().isAfter(cutoff)
                        || instant.markerFiles().stream()
                                .anyMatch(marker -> marker.modified().isAfter(cutoff)));
        if (alive) {
            return Optional.empty();
        }
        store.replace(instant.owner(), SEIZED);
        tableLock.confirm();
        return Optional.of(NOTHING_TO_RELEASE);
    }
}
