package io.lakehouse.storage.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LeftoversTest {
    private final Leftovers leftovers = new Leftovers();
    private final List<String> removed = new CopyOnWriteArrayList<>();

    @Test
    void aStatementThatIsNotCancelledRemovesItsFilesAtOnce() {
        List<String> seen = leftovers.runStatement(() -> {}, () -> {
            Leftovers.remove(() -> removed.add("a"));
            return List.copyOf(removed);
        });
        assertThat(seen).containsExactly("a");
    }

    @Test
    void aCancelledStatementEndsFirstAndTheNextWaits() {
        Semaphore slowStore = new Semaphore(0);
        leftovers.runStatement(LeftoversTest::cancel, () -> {
            Leftovers.remove(slowStore::acquireUninterruptibly);
            Leftovers.remove(() -> removed.add("a"));
            Leftovers.remove(LeftoversTest::cancel);
            Leftovers.remove(() -> removed.add("b"));
            return true;
        });
        assertThat(removed).isEmpty();
        assertThatThrownBy(() -> leftovers.runStatement(LeftoversTest::cancel, () -> removed.add("too early")))
                .hasMessage("cancelled");

        slowStore.release();
        leftovers.runStatement(() -> {}, () -> removed.add("next"));
        assertThat(removed).containsExactly("a", "b", "next");
    }

    private static void cancel() {
        throw new LakehouseException(ErrorCode.CANCELLED, "cancelled");
    }
}
