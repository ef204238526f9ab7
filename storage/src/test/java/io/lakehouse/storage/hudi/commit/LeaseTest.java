package io.lakehouse.storage.hudi.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.storage.commit.ManualEnvironment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.hudi.config.TableConfig;
import io.lakehouse.storage.hudi.timeline.Action;
import io.lakehouse.storage.io.ForwardingStore;
import io.lakehouse.storage.io.LocalObjectStore;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.io.Traffic;
import io.lakehouse.storage.table.TablePlace;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The lock of object stores, under pauses and deaths of its holders. */
class LeaseTest {
    private static final byte[] CONTENT = {1, '\n', -2};

    @TempDir
    Path directory;

    private final ObjectStore store = new LocalObjectStore();
    private final ManualEnvironment environment = new ManualEnvironment(Instant.now());

    @Test
    void oneWriterHoldsItUntilItIsReleasedOrLapses() {
        HeldLock first = tryLock(store).orElseThrow();
        assertThat(tryLock(store)).isEmpty();
        first.close();

        assertThat(tryLock(store)).isPresent();
        assertThat(tryLock(store)).isEmpty();
        environment.sleep(Lease.TERM.plusMillis(1));
        assertThat(tryLock(store)).isPresent();
    }

    /** After many more steps, the one that the paused holder wants has been deleted and can be created again. */
    @ParameterizedTest
    @ValueSource(ints = {1, 20})
    void aHolderThatWasPausedCannotCommit(int laterHolders) {
        store.replace(at("inflight"), new byte[0]);
        HeldLock paused = tryLock(store).orElseThrow();
        environment.sleep(Lease.TERM.plusMillis(1));
        for (int i = 0; i < laterHolders; i++) {
            tryLock(store).orElseThrow().close();
        }

        assertThatThrownBy(paused::confirm).hasMessageContaining("lapsed");
        assertThatThrownBy(() -> paused.publish("completed", CONTENT, "inflight"))
                .hasMessageContaining("lapsed");
        paused.close();
        assertThat(tryLock(store)).isPresent();
        assertThat(store.stat(at("completed"))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theNextHolderFinishesAPromisedCommitUnlessItWasRolledBack(boolean stillPending) {
        if (stillPending) {
            store.replace(at("inflight"), new byte[0]);
        }
        try (HeldLock dying = tryLock(failingAt("completed")).orElseThrow()) {
            assertThatThrownBy(() -> dying.publish("completed", CONTENT, "inflight"))
                    .isInstanceOfSatisfying(
                            LakehouseException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.COMMIT_UNKNOWN));
        }

        assertThat(tryLock(store)).isPresent();
        if (stillPending) {
            assertThat(store.readAll(at("completed"))).isEqualTo(CONTENT);
        } else {
            assertThat(store.stat(at("completed"))).isEmpty();
        }
    }

    @Test
    void anInstantIsSeizedOnlyAfterLongSilence() {
        Locking locking = new LeaseLocking(place(store), environment);
        InstantFiles instant = new InstantFiles(place(store), new TableConfig(Map.of()), "1", Action.COMMIT);
        assertThat(locking.claim(instant)).isPresent();
        assertThat(locking.claim(instant)).isEmpty();
        StoredObject owner = new StoredObject(instant.owner(), 0, environment.now());

        environment.sleep(Duration.ofMinutes(59));
        assertThat(locking.seize(instant, owner, tryLock(store).orElseThrow())).isEmpty();
        assertThat(locking.isStillClaimed(instant)).isTrue();

        environment.sleep(Duration.ofMinutes(2));
        assertThat(locking.seize(instant, owner, tryLock(store).orElseThrow())).isPresent();
        assertThat(locking.isStillClaimed(instant)).isFalse();
    }

    private Optional<HeldLock> tryLock(ObjectStore through) {
        return new LeaseLocking(place(through), environment).tryLockTable();
    }

    private ObjectStore failingAt(String path) {
        return new ForwardingStore() {
            @Override
            protected ObjectStore storeFor(String location) {
                if (location.equals(at(path))) {
                    throw new LakehouseException(ErrorCode.IO, "The network is down");
                }
                return store;
            }

            @Override
            public Executor background() {
                return store.background();
            }

            @Override
            public Traffic traffic() {
                return store.traffic();
            }
        };
    }

    private TablePlace place(ObjectStore through) {
        return new TablePlace("t", through, Locations.of(directory));
    }

    private String at(String path) {
        return Locations.child(Locations.of(directory), path);
    }
}
