package io.lakehouse.execution.explain;

import io.lakehouse.execution.pipeline.KeyFilter;
import io.lakehouse.execution.pipeline.Operator;
import io.lakehouse.execution.pipeline.Stage;
import io.lakehouse.execution.pipeline.Stopwatch;
import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import java.util.IdentityHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** What was measured of each node in one run of a plan. Used by the query's own thread. */
public final class Profile {
    private final IdentityHashMap<PlanNode, Measurements> nodes = new IdentityHashMap<>();

    /** The totals of one node, over all the times that it ran. */
    record Measurements(LongAdder rows, Stopwatch stopwatch, ScanMetrics scan) {}

    /** The operator, counting its rows and its time. */
    public Operator measure(PlanNode node, Operator operator) {
        return new Measured(operator, of(node));
    }

    public ScanMetrics scanMetrics(PlanNode node) {
        return of(node).scan();
    }

    Measurements of(PlanNode node) {
        return nodes.computeIfAbsent(
                node, key -> new Measurements(new LongAdder(), new Stopwatch(), new ScanMetrics()));
    }

    private record Measured(Operator operator, Measurements measurements) implements Operator {
        @Override
        public @Nullable Stage nextStage() {
            Stopwatch outer = Stopwatch.switchTo(measurements.stopwatch());
            try {
                Stage stage = operator.nextStage();
                return stage == null
                        ? null
                        : new Stage(
                                stage.morselCount(), () -> measure(stage.lanes().get()));
            } finally {
                Stopwatch.switchTo(outer);
            }
        }

        private LongFunction<BatchReader> measure(LongFunction<BatchReader> lane) {
            return morsel -> {
                Stopwatch outer = Stopwatch.switchTo(measurements.stopwatch());
                try {
                    return new MeasuredReader(lane.apply(morsel), measurements);
                } finally {
                    Stopwatch.switchTo(outer);
                }
            };
        }

        @Override
        public void offerFilter(int column, KeyFilter filter) {
            operator.offerFilter(column, filter);
        }

        @Override
        public void offerBound(int column, Function<Field, Filter> bound) {
            operator.offerBound(column, bound);
        }

        @Override
        public void close() {
            operator.close();
        }
    }

    private record MeasuredReader(BatchReader reader, Measurements measurements) implements BatchReader {
        @Override
        public @Nullable Batch next() {
            Stopwatch outer = Stopwatch.switchTo(measurements.stopwatch());
            try {
                Batch batch = reader.next();
                measurements.rows().add(batch == null ? 0 : batch.size());
                return batch;
            } finally {
                Stopwatch.switchTo(outer);
            }
        }

        @Override
        public void close() {
            reader.close();
        }
    }
}
