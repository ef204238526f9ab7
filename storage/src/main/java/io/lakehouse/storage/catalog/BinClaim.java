package io.lakehouse.storage.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.commit.CommitLoop;
import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.StoredObject;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Optional;

/**
 * The sole right to move or delete one dropped table's files, held as the file {@code <bin>.claim}. Without it, the
 * slower of two connections could delete files of a new table that have the same names as the dropped one's. A claim
 * that is not renewed lapses, so a crash blocks the table only for a while. Thread-safe.
 */
final class BinClaim implements AutoCloseable {
    static final Duration LIFETIME = Duration.ofMinutes(10);

    private static final Duration RENEWAL_INTERVAL = Duration.ofMinutes(1);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(250);
    private static final int MAX_POLLS = 120;

    private final ObjectStore store;
    private final Environment environment;
    private final String file;
    private byte[] content = new byte[0];
    private Instant renewed = Instant.EPOCH;

    private BinClaim(ObjectStore store, Environment environment, String bin) {
        this.store = store;
        this.environment = environment;
        file = bin + ".claim";
    }

    /** Waits a while for another holder. */
    static BinClaim take(ObjectStore store, Environment environment, String bin) {
        BinClaim claim = new BinClaim(store, environment, bin);
        for (int polls = 0; !claim.tryTake(); polls++) {
            if (polls == MAX_POLLS) {
                throw new LakehouseException(
                        ErrorCode.IO,
                        "Another connection is moving or deleting the dropped table of " + bin + ". Try again later;"
                                + " if it has crashed, its claim lapses after " + LIFETIME.toMinutes() + " minutes");
            }
            environment.sleep(POLL_INTERVAL);
        }
        return claim;
    }

    private synchronized boolean tryTake() {
        Optional<StoredObject> held = store.stat(file);
        renewed = environment.now();
        content = newContent();
        if (held.isEmpty()) {
            return store.putIfAbsent(file, content);
        }
        return held.get().modified().plus(LIFETIME).isBefore(renewed) && store.replaceIfUnchanged(held.get(), content);
    }

    /** Called before each step that changes files. Fails if the claim has lapsed and been taken. */
    synchronized void keep() {
        Instant now = environment.now();
        if (now.isBefore(renewed.plus(RENEWAL_INTERVAL))) {
            return;
        }
        byte[] next = newContent();
        if (findOwn().filter(own -> store.replaceIfUnchanged(own, next)).isEmpty()) {
            throw new LakehouseException(ErrorCode.IO, "Another connection has taken over " + file + "; try again");
        }
        content = next;
        renewed = now;
    }

    private Optional<StoredObject> findOwn() {
        return store.stat(file).filter(held -> Arrays.equals(store.readAll(held), content));
    }

    private byte[] newContent() {
        return environment.randomUuid().toString().getBytes(UTF_8);
    }

    @Override
    public synchronized void close() {
        CommitLoop.runIgnoringFailure(() -> findOwn().ifPresent(own -> store.delete(file)));
    }
}
