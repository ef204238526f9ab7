package io.lakehouse.storage.hudi.commit;

import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.io.Locations;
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
            place.store().putIfAbsent(Locations.child(place.location(), path), content);
        }

        @Override
        public void close() {
            lock.close();
        }
    }
}
