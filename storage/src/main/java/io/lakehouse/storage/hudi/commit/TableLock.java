package io.lakehouse.storage.hudi.commit;

import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.hudi.config.TableConfig;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.table.TablePlace;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** Serializes the short steps in which writers choose an instant, check for conflicts and complete. */
public record TableLock(TablePlace place, Environment environment) {
    static final String DIRECTORY = TableConfig.DIRECTORY + "/.locks";

    private static final long LOCAL_PAUSE_MILLIS = 5;
    private static final long MAX_REMOTE_PAUSE_MILLIS = 200;
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    public <T> T call(Function<HeldLock, T> step) {
        Locking locking = locking();
        for (long waited = 0; waited < PATIENCE.toMillis(); ) {
            Optional<HeldLock> lock = locking.tryLockTable();
            if (lock.isPresent()) {
                try (HeldLock held = lock.get()) {
                    return step.apply(held);
                }
            }
            long pause = isLocal()
                    ? LOCAL_PAUSE_MILLIS
                    : 1 + Math.floorMod(environment.randomLong(), MAX_REMOTE_PAUSE_MILLIS);
            environment.sleep(Duration.ofMillis(pause));
            waited += pause;
        }
        throw new LakehouseException(
                ErrorCode.TIMED_OUT,
                "Another writer does not release the lock in " + Locations.child(place.location(), DIRECTORY));
    }

    public void run(Consumer<HeldLock> step) {
        call(held -> {
            step.accept(held);
            return this;
        });
    }

    Locking locking() {
        return isLocal() ? new LocalLocking(place, environment) : new LeaseLocking(place, environment);
    }

    private boolean isLocal() {
        return !place.store().isRemote(place.location());
    }
}
