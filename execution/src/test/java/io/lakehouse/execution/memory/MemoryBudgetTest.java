package io.lakehouse.execution.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.execution.spill.Page;
import io.lakehouse.execution.spill.PageStore;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.LongVector;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MemoryBudgetTest {
    private static final long MEGABYTE = 1 << 20;

    private final MemoryBudget budget = new MemoryBudget(200 * MEGABYTE);

    @Test
    void accountsWithOneLimitShareIt() {
        try (QueryMemory first = budget.open(40 * MEGABYTE);
                QueryMemory second = budget.open(40 * MEGABYTE)) {
            first.reserve(25 * MEGABYTE);
            assertThat(second.tryReserve(10 * MEGABYTE)).isFalse();
            second.reserve(15 * MEGABYTE);
            assertThatThrownBy(() -> second.reserve(1)).hasMessageContaining("memory_limit is 40.0 MB");
        }
        assertThat(budget.usedBytes()).isZero();
    }

    @Test
    void differentLimitsTogetherStayWithinTheHeapsShare() {
        try (QueryMemory first = budget.open(90 * MEGABYTE);
                QueryMemory second = budget.open(80 * MEGABYTE)) {
            first.reserve(90 * MEGABYTE);
            assertThatThrownBy(() -> second.reserve(11 * MEGABYTE)).isInstanceOf(LakehouseException.class);
        }
    }

    @Test
    void aReservationEvictsAnotherQuerysPages(@TempDir Path directory) {
        try (QueryMemory holder = budget.open(4 * MEGABYTE);
                QueryMemory asker = budget.open(4 * MEGABYTE);
                PageStore pages = new PageStore(holder, directory, false)) {
            long[] values = LongStream.range(0, 300_000).toArray();
            Page page = pages.put(Batch.of(new LongVector(DataType.BIGINT, values.length, values, null)));
            assertThat(pages.spilledBytes()).isZero();

            asker.reserve(3 * MEGABYTE);

            assertThat(budget.usedBytes()).isEqualTo(3 * MEGABYTE);
            assertThat(((LongVector) page.read().column(0)).values()).isEqualTo(values);
        }
    }
}
