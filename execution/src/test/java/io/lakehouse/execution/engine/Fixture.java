package io.lakehouse.execution.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.function.Arguments;
import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.execution.function.builtin.BuiltinFunctions;
import io.lakehouse.execution.memory.MemoryBudget;
import io.lakehouse.execution.pipeline.Cancellation;
import io.lakehouse.execution.pipeline.ProgressMeter;
import io.lakehouse.execution.plan.AggregateCall;
import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.storage.snapshot.MemorySnapshot;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.DictionaryVector;
import io.lakehouse.storage.vector.Vector;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds plans over tables in memory, and runs them. Each run checks that it left no memory or file behind. */
final class Fixture implements AutoCloseable {
    private static final int TABLE_BATCH_ROWS = 700;

    private final QueryExecutor executor = new QueryExecutor();
    private final List<Snapshot> snapshots = new ArrayList<>();
    private final Path directory;

    /** The conditions under which every operator has to give the same answer. */
    enum Mode {
        SERIAL,
        PARALLEL,
        LITTLE_MEMORY,
        FORCED_SPILLING
    }

    Fixture(Path directory) {
        this.directory = directory;
    }

    QueryExecutor executor() {
        return executor;
    }

    PlanNode.Scan table(List<DataType> types, List<List<Object>> rows) {
        Schema schema = new Schema(IntStream.range(0, types.size())
                .mapToObj(i -> Field.of("c" + i, types.get(i)))
                .toList());
        List<Batch> batches = new ArrayList<>();
        for (int from = 0; from < rows.size(); from += TABLE_BATCH_ROWS) {
            Batch batch = Batch.ofRows(
                    schema.withFreshIds().types(), rows.subList(from, Math.min(rows.size(), from + TABLE_BATCH_ROWS)));
            batches.add(batches.size() % 2 == 0 ? batch : asDictionaries(batch));
        }
        Snapshot snapshot = new MemorySnapshot("t" + snapshots.size(), schema, () -> batches);
        snapshots.add(snapshot);
        return new PlanNode.Scan(snapshots.size() - 1, snapshot.schema().fields());
    }

    private static Batch asDictionaries(Batch batch) {
        List<Vector> columns = new ArrayList<>();
        for (Vector column : batch.columns()) {
            Map<Object, Integer> entries = new LinkedHashMap<>();
            int[] codes = column.toList().stream()
                    .mapToInt(value -> entries.computeIfAbsent(value, key -> entries.size()))
                    .toArray();
            columns.add(DictionaryVector.of(
                    batch.size(), codes, Vector.of(column.type(), new ArrayList<>(entries.keySet())), null));
        }
        return new Batch(columns, batch.size());
    }

    Resources resources(Mode mode) {
        Resources ample = new Resources(3, MemoryBudget.shared().defaultLimit(), directory);
        return switch (mode) {
            case SERIAL -> new Resources(1, ample.memoryLimit(), directory);
            case PARALLEL -> ample;
            case LITTLE_MEMORY -> new Resources(2, 256 << 10, directory);
            case FORCED_SPILLING -> ample.spillingEverything();
        };
    }

    RunContext context(Resources resources, Cancellation cancellation) {
        return new RunContext(snapshots, EvaluationContext.NONE, resources, cancellation, new ProgressMeter());
    }

    List<List<Object>> run(PlanNode plan) {
        return run(plan, Mode.PARALLEL);
    }

    /** The rows, with -0.0 turned into 0.0. */
    List<List<Object>> run(PlanNode plan, Mode mode) {
        List<List<Object>> rows = new ArrayList<>();
        try (BatchReader reader = executor.start(plan, context(resources(mode), new Cancellation()))) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                assertThat(batch.columns().stream().map(column -> column.type().plain()))
                        .containsExactlyElementsOf(plan.types());
                for (int row = 0; row < batch.size(); row++) {
                    rows.add(SampleRows.normalize(batch.row(row)));
                }
            }
        } finally {
            assertNothingIsHeld();
        }
        return rows;
    }

    void assertNothingIsHeld() {
        assertThat(MemoryBudget.shared().usedBytes()).isZero();
        assertThat(directory).isEmptyDirectory();
    }

    static PlanNode series(long start, long stop) {
        return new PlanNode.Series(number(start), number(stop), number(1));
    }

    static Expression number(long value) {
        return new Expression.Literal(DataType.BIGINT, value);
    }

    static Expression column(PlanNode input, int index) {
        return new Expression.Column(index, input.types().get(index));
    }

    static AggregateCall call(String function, PlanNode input, Integer... arguments) {
        Arguments types =
                Arguments.of(Stream.of(arguments).map(input.types()::get).toList());
        return new AggregateCall(BuiltinFunctions.registry().resolve(function, types), List.of(arguments));
    }

    @Override
    public void close() {
        executor.close();
    }
}
