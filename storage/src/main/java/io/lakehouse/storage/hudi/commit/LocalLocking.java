package io.lakehouse.storage.hudi.commit;

import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.table.TablePlace;
import java.util.Optional;

/** Locks of the operating system, which last exactly as long as their process. */
record LocalLocking(TablePlace place, Environment environment) implements Locking {
    @Override
    public Optional<HeldLock> tryLockTable() {
        return environment
                .tryLock(Locations.child(place.location(), TableLock.DIRECTORY + "/lakehouse.lock"))
                .map(lock -> new Held(place, lock));
    }

    @Override
    public Optional<Environment.Lock> claim(InstantFiles instant) {
        return environment.tryLock(instant.owner());
    }

    @Override
    public boolean isStillClaimed(InstantFiles instant) {
        return true;
    }

    @Override
    public Optional<Environment.Lock> seize(InstantFiles instant, StoredObject owner, HeldLock tableLock) {
        return claim(instant);
    }

    private record Held(TablePlace place, Environment.Lock lock) implements HeldLock {
        @Override
        public void confirm() {}

        @Override
        public void publish(String path, byte[] content, String inflight) {
            // No other writer uses this name, so a file that is there already is this one.
            String file = Locations.child(place.location(), path);
            place.store().putIfAbsent(file, content);
            if (isStranded(file, Locations.child(place.location(), inflight))) {
                throw PendingInstant.conflict(place, "it has been dropped or renamed");
            }
        }

        /** Whether the file was made after the table had left the directory; it has then been deleted again. */
        private boolean isStranded(String file, String inflight) {
            ObjectStore store = place.store();
            try {
                // The second look rules out that the table was away only for the first.
                if (store.stat(inflight).isPresent()
                        || store.stat(file).isEmpty()
                        || store.stat(inflight).isPresent()) {
                    return false;
                }
                store.delete(file);
                return true;
            } catch (LakehouseException e) {
                throw new LakehouseException(ErrorCode.COMMIT_UNKNOWN, e.getMessage(), e);
            }
        }

        @Override
        public void close() {
            lock.close();
        }
    }
}
