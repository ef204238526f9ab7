package io.lakehouse.storage.write;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.file.DataFileWriter;
import io.lakehouse.storage.file.WriterOptions;
import io.lakehouse.storage.file.formats.DataFiles;
import io.lakehouse.storage.io.LocalObjectStore;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.OutputFile;
import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.memory.CountingAccount;
import io.lakehouse.storage.plain.ParquetFiles;
import io.lakehouse.storage.scan.Scans;
import io.lakehouse.storage.sort.RowOrder;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.Rows;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.work.WorkContext;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PartitionedWriterTest {
    private static final Schema SCHEMA = Schema.of(Field.of("part", DataType.INTEGER), Field.of("id", DataType.INTEGER))
            .withFreshIds();
    private static final int BATCHES = 50;
    private static final int ROWS = BATCHES * Batch.TARGET_SIZE;

    private final CountingAccount memory = new CountingAccount(1 << 16);
    private final Queue<NewFile> files = new ConcurrentLinkedQueue<>();
    private final AtomicInteger created = new AtomicInteger();
    private final AtomicInteger mostOpen = new AtomicInteger();
    private long targetBytes = Long.MAX_VALUE;

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 50, 300})
    void makesOneFileForEachPartitionWithFewOpenAtOnce(int partitions) {
        write(partitions, RowOrder.NONE, PartitionedWriter::finish);

        assertThat(files).hasSize(partitions);
        assertThat(mostOpen.get()).isLessThanOrEqualTo(128);
        assertHoldsEveryRowInItsPartition(partitions);
    }

    @Test
    void rollsOverAtTheTargetSize() {
        targetBytes = 20_000;
        write(2, RowOrder.NONE, PartitionedWriter::finish);

        assertThat(files).hasSizeGreaterThan(4);
        assertHoldsEveryRowInItsPartition(2);
    }

    @Test
    void sortsWithinEachPartition() {
        RowOrder descending =
                new RowOrder(List.of(new KeyEncoder.Direction(false, false)), rows -> List.of(rows.column(1)));
        write(3, descending, PartitionedWriter::finish);

        assertThat(files)
                .hasSize(3)
                .allSatisfy(file -> assertThat(read(file).stream()
                                .map(row -> (Integer) row.get(1))
                                .toList())
                        .isSortedAccordingTo(Comparator.reverseOrder()));
        assertHoldsEveryRowInItsPartition(3);
    }

    @Test
    void closingUnfinishedLeavesNothing() {
        write(100, RowOrder.NONE, writer -> {});

        assertThat(Writes.stored(directory)).isEmpty();
    }

    private void write(int partitions, RowOrder order, Consumer<PartitionedWriter> ending) {
        WorkContext context = new WorkContext(memory, directory, task -> new Thread(task).start(), 4, () -> {});
        try (PartitionedWriter writer = new PartitionedWriter(
                new ByFirstColumn(),
                List.of(),
                order,
                context,
                (file, partition) -> files.add(new NewFile(file, partition, true)))) {
            context.forEach(IntStream.range(0, BATCHES).boxed().toList(), index -> {
                int[] ids = Rows.range(index * Batch.TARGET_SIZE, Batch.TARGET_SIZE);
                int[] parts = Arrays.stream(ids).map(id -> id % partitions).toArray();
                writer.write(Batch.of(
                        new IntVector(DataType.INTEGER, ids.length, parts, null),
                        new IntVector(DataType.INTEGER, ids.length, ids, null)));
            });
            ending.accept(writer);
        }
        assertThat(memory.used()).isZero();
    }

    private void assertHoldsEveryRowInItsPartition(int partitions) {
        IntStream.Builder ids = IntStream.builder();
        for (NewFile file : files) {
            List<Integer> own =
                    read(file).stream().map(row -> (Integer) row.get(1)).toList();
            assertThat(own.stream()
                            .<Object>map(id -> id % partitions)
                            .distinct()
                            .toList())
                    .isEqualTo(file.partition());
            own.forEach(ids::add);
        }
        assertThat(ids.build().sorted().toArray()).isEqualTo(Rows.range(0, ROWS));
    }

    private static List<List<Object>> read(NewFile file) {
        return Scans.rows(ParquetFiles.snapshot(
                new LocalObjectStore(), List.of(file.file().location())));
    }

    private final class ByFirstColumn implements FileLayout {
        @Override
        public ObjectStore store() {
            return new LocalObjectStore();
        }

        @Override
        public List<Vector> partitionValues(Batch rows) {
            return List.of(rows.column(0));
        }

        @Override
        public List<Vector> sortValues(Batch rows) {
            return List.of();
        }

        @Override
        public long targetFileBytes() {
            return targetBytes;
        }

        @Override
        public DataFileWriter create(List<Object> partition, List<Field> carried) {
            int number = created.incrementAndGet();
            mostOpen.accumulateAndGet(number - files.size(), Math::max);
            OutputFile output = store().create(Locations.of(directory.resolve(number + ".parquet")));
            return DataFiles.create(output, SCHEMA, WriterOptions.DEFAULT.withRowGroupSize(10_000, 1 << 20));
        }
    }
}
