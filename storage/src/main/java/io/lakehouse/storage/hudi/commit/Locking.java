package io.lakehouse.storage.hudi.commit;

import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.io.StoredObject;
import java.util.Optional;

/** How the writers of one table keep each other out, and tell a dead one from a slow one. */
interface Locking {
    /** Empty while another writer holds the table's lock. */
    Optional<HeldLock> tryLockTable();

    /** Makes an instant this writer's for as long as it lives. Empty if it is another's. */
    Optional<Environment.Lock> claim(InstantFiles instant);

    /** Whether a claimed instant has not been seized. */
    boolean isStillClaimed(InstantFiles instant);

    /** Takes an instant from a dead writer, so that it can never complete. Empty if that writer may be alive. */
    Optional<Environment.Lock> seize(InstantFiles instant, StoredObject owner, HeldLock tableLock);
}
