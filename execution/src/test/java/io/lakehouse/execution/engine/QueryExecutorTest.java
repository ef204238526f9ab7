package io.lakehouse.execution.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.pipeline.Cancellation;
import io.lakehouse.execution.plan.JoinKind;
import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.execution.rows.SortKey;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.memory.MemoryAccount;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.BatchReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class QueryExecutorTest extends ExecutorTestBase {
    private static final PlanNode ENDLESS = Fixture.series(0, Long.MAX_VALUE);

    @ParameterizedTest
    @EnumSource
    void streamsInOrder(Fixture.Mode mode) {
        PlanNode numbers = Fixture.series(0, 1_999_999);
        Expression remainder = Expressions.call("%", Fixture.column(numbers, 0), Fixture.number(1000));
        PlanNode filter = new PlanNode.Filter(numbers, Expressions.call("=", remainder, Fixture.number(0)));
        assertThat(firstColumn(fixture.run(filter, mode)))
                .isEqualTo(LongStream.range(0, 2000).map(i -> i * 1000).boxed().toList());
    }

    @Test
    void limitStopsAnEndlessInput() {
        assertThat(firstColumn(fixture.run(new PlanNode.Limit(ENDLESS, Fixture.number(200_000), Fixture.number(2)))))
                .containsExactly(200_000L, 200_001L);
    }

    @Test
    void anErrorBeyondTheLimitIsNotRaised() {
        PlanNode numbers = Fixture.series(-70_000, 70_000);
        PlanNode inverse = new PlanNode.Project(
                numbers, List.of(Expressions.call("/", Fixture.number(1), Fixture.column(numbers, 0))));
        assertThat(fixture.run(new PlanNode.Limit(inverse, Fixture.number(0), Fixture.number(60_000))))
                .hasSize(60_000);
        assertFails(
                ErrorCode.DIVISION_BY_ZERO,
                "zero",
                () -> fixture.run(
                        new PlanNode.Sort(inverse, List.of(SortKey.ascending(0))), Fixture.Mode.FORCED_SPILLING));
    }

    @Test
    void seriesReachesTheEndsOfItsType() {
        PlanNode series = new PlanNode.Series(
                Fixture.number(Long.MAX_VALUE), Fixture.number(Long.MIN_VALUE), Fixture.number(Long.MIN_VALUE));
        assertThat(firstColumn(fixture.run(series))).containsExactly(Long.MAX_VALUE, -1L);
    }

    @Test
    void readersThatStopHoldUpNobody() {
        List<BatchReader> stalled = new ArrayList<>();
        for (int i = 0; i < 2 * Runtime.getRuntime().availableProcessors() + 2; i++) {
            BatchReader reader = start(ENDLESS, Fixture.Mode.LITTLE_MEMORY, new Cancellation());
            reader.next();
            reader.next();
            stalled.add(reader);
        }
        CompletableFuture<Void> poolTask = new CompletableFuture<>();
        fixture.executor()
                .workContext(Resources.defaults(), MemoryAccount.unlimited(), new Cancellation())
                .executor()
                .execute(() -> poolTask.complete(null));
        poolTask.join();
        stalled.forEach(BatchReader::close);
        fixture.assertNothingIsHeld();
    }

    @Test
    void cancellingAnIdleResultFreesItAtOnce() {
        Cancellation cancellation = new Cancellation();
        try (BatchReader reader = start(
                new PlanNode.Sort(Fixture.series(1, 50_000), List.of(SortKey.descending(0))),
                Fixture.Mode.LITTLE_MEMORY,
                cancellation)) {
            assertThat(reader.next()).isNotNull();
            cancellation.cancel();
            fixture.assertNothingIsHeld();
            assertFails(ErrorCode.CANCELLED, "cancelled", reader::next);
        }
    }

    @Test
    void cancellingStopsEveryThread() {
        Cancellation cancellation = new Cancellation();
        RunContext run = fixture.context(fixture.resources(Fixture.Mode.PARALLEL), cancellation);
        assertFails(
                ErrorCode.CANCELLED,
                "cancelled",
                () -> fixture.executor().run(ENDLESS, run, () -> batch -> cancellation.cancel()));
        fixture.assertNothingIsHeld();
    }

    @Test
    void endlessWorkTimesOut() {
        PlanNode cross = new PlanNode.Join(
                JoinKind.ANTI, ENDLESS, Fixture.series(1, 10), List.of(), Expression.Literal.TRUE, List.of(0), -1);
        for (PlanNode plan : List.of(
                cross,
                new PlanNode.Sort(ENDLESS, List.of(SortKey.ascending(0))),
                new PlanNode.Aggregate(ENDLESS, List.of(0), List.of()))) {
            assertFails(
                    ErrorCode.TIMED_OUT,
                    "20 ms",
                    () -> start(plan, Fixture.Mode.LITTLE_MEMORY, new Cancellation(Duration.ofMillis(20)))
                            .next());
            fixture.assertNothingIsHeld();
        }
    }

    @Test
    void noThreadOutlivesTheLastExecutor() {
        fixture.run(new PlanNode.Aggregate(Fixture.series(1, 500_000), List.of(), List.of()));
        assertThat(workerThreads()).isNotEmpty().allMatch(Thread::isDaemon);
        fixture.close();
        assertThat(workerThreads()).isEmpty();
    }

    @Test
    void anUnusableTemporaryDirectoryIsNamed(@TempDir Path other) throws IOException {
        Path file = Files.createFile(other.resolve("not-a-directory"));
        RunContext run = fixture.context(new Resources(2, 1 << 20, file), new Cancellation());
        PlanNode sort = new PlanNode.Sort(Fixture.series(1, 500_000), List.of(SortKey.descending(0)));
        assertFails(
                ErrorCode.IO,
                file.toString(),
                () -> fixture.executor().start(sort, run).next());
        fixture.assertNothingIsHeld();
    }

    @Test
    void recursionEndsWhenNothingIsNewOrAtALimit() {
        PlanNode previous = new PlanNode.Shared(1, new PlanNode.WorkTable(0, List.of(DataType.BIGINT)));
        Expression next = Expressions.call(
                "%", Expressions.call("+", Fixture.column(previous, 0), Fixture.number(2)), Fixture.number(5));
        PlanNode step = new PlanNode.Project(previous, List.of(next));
        PlanNode endless = new PlanNode.RecursiveUnion(0, Fixture.series(0, 0), step, false);

        assertThat(firstColumn(fixture.run(new PlanNode.RecursiveUnion(0, Fixture.series(0, 0), step, true))))
                .containsExactly(0L, 2L, 4L, 1L, 3L);
        assertThat(firstColumn(fixture.run(new PlanNode.Limit(endless, Fixture.number(4), Fixture.number(3)))))
                .containsExactly(3L, 0L, 2L);
    }

    @Test
    void aSharedSubplanRunsOnce() {
        PlanNode shared = new PlanNode.Shared(0, Fixture.series(1, 3));
        PlanNode union = new PlanNode.Union(List.of(shared, shared));
        assertThat(firstColumn(fixture.run(union, Fixture.Mode.FORCED_SPILLING)))
                .containsExactly(1L, 2L, 3L, 1L, 2L, 3L);
        assertThat(fixture.executor().explainAnalyze(union, fixture.context(Resources.defaults(), new Cancellation())))
                .filteredOn(line -> line.contains("Series"))
                .singleElement()
                .asString()
                .contains("rows: 3,");
    }

    @Test
    void unnestPadsTheShorterCollection() {
        List<DataType> types = List.of(
                DataType.INTEGER, DataType.array(DataType.VARCHAR), DataType.map(DataType.INTEGER, DataType.INTEGER));
        PlanNode table = fixture.table(
                types,
                List.of(List.of(1, List.of("a", "b"), List.of(List.of(7, 8))), Arrays.asList(2, null, List.of())));
        assertThat(fixture.run(new PlanNode.Unnest(table, List.of(0), List.of(1, 2), true, true)))
                .containsExactly(
                        List.of(1, "a", 7, 8, 1L),
                        Arrays.asList(1, "b", null, null, 2L),
                        Arrays.asList(2, null, null, null, null));
        assertThat(fixture.run(new PlanNode.Unnest(table, List.of(), List.of(1), false, false)))
                .containsExactly(List.of("a"), List.of("b"));
    }

    private BatchReader start(PlanNode plan, Fixture.Mode mode, Cancellation cancellation) {
        return fixture.executor().start(plan, fixture.context(fixture.resources(mode), cancellation));
    }

    private static List<Object> firstColumn(List<List<Object>> rows) {
        return rows.stream().map(row -> row.get(0)).toList();
    }

    private static List<Thread> workerThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("lakehouse-worker"))
                .toList();
    }
}
