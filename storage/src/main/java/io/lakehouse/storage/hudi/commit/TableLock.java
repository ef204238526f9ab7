package io.lakehouse.storage.hudi.commit;

import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.hudi.config.TableConfig;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.table.TablePlace;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;

/** Serializes the short steps in which writers choose an instant, check for conflicts and complete. */
public record TableLock(TablePlace place, Environment environment) {
    static final String DIRECTORY = TableConfig.DIRECTORY + "/.locks";

    private static final Duration PAUSE = Duration.ofMillis(5);
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    public <T> T call(Supplier<T> step) {
        if (place.location().contains("://")) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    "Hudi tables can be written only on a local disk, not at " + place.location());
        }
        String location = Locations.child(place.location(), DIRECTORY + "/lakehouse.lock");
        for (long round = PATIENCE.dividedBy(PAUSE); round > 0; round--) {
            Optional<Environment.Lock> lock = environment.tryLock(location);
            if (lock.isPresent()) {
                try {
                    return step.get();
                } finally {
                    lock.get().close();
                }
            }
            environment.sleep(PAUSE);
        }
        throw new LakehouseException(ErrorCode.TIMED_OUT, "Another writer does not release " + location);
    }

    public void run(Runnable step) {
        call(() -> {
            step.run();
            return this;
        });
    }
}
