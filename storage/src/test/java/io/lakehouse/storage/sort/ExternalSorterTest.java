package io.lakehouse.storage.sort;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.key.KeySorter;
import io.lakehouse.storage.memory.CountingAccount;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.Rows;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.work.WorkContext;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExternalSorterTest {
    @TempDir
    Path directory;

    /** With no budget there are more runs than one pass merges. */
    @ParameterizedTest
    @ValueSource(longs = {0, 4 << 20, Long.MAX_VALUE})
    void sortsStablyWithinAnyBudget(long budget) {
        int[] keys = new Random(1).ints(400_000, -500, 500).toArray();
        CountingAccount memory = new CountingAccount(budget);
        Path spills = directory.resolve("spills");
        IntStream.Builder order = IntStream.builder();
        try (ExternalSorter sorter = new ExternalSorter(new WorkContext(memory, spills, Runnable::run, 1, () -> {}))) {
            Vector all = new IntVector(DataType.INTEGER, keys.length, keys, null);
            for (int from = 0; from < keys.length; from += 1000) {
                Vector rowNumbers = new IntVector(DataType.INTEGER, 1000, Rows.range(from, 1000), null);
                Vector commonPrefix = ConstantVector.of(DataType.INTEGER, 0, 1000);
                sorter.add(
                        Batch.of(rowNumbers, KeyEncoder.EXACT.encode(Batch.of(commonPrefix, all.slice(from, 1000)))));
            }
            BatchReader sorted = sorter.finish();
            for (Batch batch = sorted.next(); batch != null; batch = sorted.next()) {
                Arrays.stream(((IntVector) batch.column(0)).values(), 0, batch.size())
                        .forEach(order);
            }
        }

        assertThat(order.build().toArray())
                .isEqualTo(IntStream.range(0, keys.length)
                        .boxed()
                        .sorted(Comparator.comparingInt(row -> keys[row]))
                        .mapToInt(row -> row)
                        .toArray());
        assertThat(memory.used()).isZero();
        if (budget == Long.MAX_VALUE) {
            assertThat(spills).doesNotExist();
        } else {
            assertThat(spills).isEmptyDirectory();
        }
    }

    @Test
    void zCurveVisitsQuadrantsInTurnWhateverTheTypesAndRanges() {
        List<List<Object>> grid = IntStream.range(0, 16)
                .mapToObj(cell -> List.<Object>of(1L << (10 * (cell / 4)), "same start " + cell % 4))
                .toList();
        Batch batch = Batch.ofRows(List.of(DataType.BIGINT, DataType.VARCHAR), grid);
        ZCurve.Sampler sampler = new ZCurve.Sampler(2, grid.size());
        sampler.add(batch);

        assertThat(KeySorter.sort(sampler.build().positions(batch)))
                .containsExactly(0, 1, 4, 5, 2, 3, 6, 7, 8, 9, 12, 13, 10, 11, 14, 15);
    }
}
