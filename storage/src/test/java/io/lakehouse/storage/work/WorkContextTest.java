package io.lakehouse.storage.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.memory.MemoryAccount;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WorkContextTest {
    private static final List<Integer> ITEMS = IntStream.range(0, 1000).boxed().toList();

    private static WorkContext context(Executor executor, Runnable cancellation) {
        return new WorkContext(MemoryAccount.unlimited(), Path.of("unused"), executor, 4, cancellation);
    }

    @Test
    void finishesEvenIfNoHelperEverStarts() {
        List<Integer> seen = new ArrayList<>();
        context(task -> {}, () -> {}).forEach(ITEMS, seen::add);

        assertThat(seen).isEqualTo(ITEMS);
    }

    @Test
    void helpersShareTheItems() {
        Queue<Integer> seen = new ConcurrentLinkedQueue<>();
        context(task -> new Thread(task).start(), () -> {}).forEach(ITEMS, seen::add);

        assertThat(seen.stream().sorted()).isEqualTo(ITEMS);
    }

    @Test
    void stopsWhenCancelled() {
        List<Integer> seen = new ArrayList<>();
        WorkContext context = context(Runnable::run, () -> {
            if (seen.size() == 3) {
                throw new LakehouseException(ErrorCode.CANCELLED, "cancelled");
            }
        });

        assertThatThrownBy(() -> context.forEach(ITEMS, seen::add)).hasMessage("cancelled");
        assertThat(seen).containsExactly(0, 1, 2);
    }
}
