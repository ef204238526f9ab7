package io.lakehouse.execution.window;

import io.lakehouse.execution.accumulator.AggregateFunction;
import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.execution.function.FunctionImplementation;
import io.lakehouse.execution.function.window.WindowFunction;
import io.lakehouse.execution.memory.Reservation;
import io.lakehouse.execution.pipeline.KeyFilter;
import io.lakehouse.execution.pipeline.Operator;
import io.lakehouse.execution.pipeline.QueryContext;
import io.lakehouse.execution.pipeline.SingleStage;
import io.lakehouse.execution.pipeline.Stage;
import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.execution.plan.WindowCall;
import io.lakehouse.execution.rows.Batches;
import io.lakehouse.execution.rows.SortKey;
import io.lakehouse.execution.sort.Sort;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.Vector;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sorts its input, cuts it into segments of whole partitions, and evaluates each segment as a morsel. */
public final class Window extends SingleStage {
    private final QueryContext context;
    private final PlanNode.Window node;
    private final List<DataType> inputTypes;
    private final EvaluationContext evaluation;
    private final Operator sorted;
    private final Segmenter segmenter;

    public Window(QueryContext context, PlanNode.Window node, EvaluationContext evaluation, Operator input) {
        this.context = context;
        this.node = node;
        this.inputTypes = node.input().types();
        this.evaluation = evaluation;
        List<SortKey> keys = Stream.concat(node.partitionBy().stream().map(SortKey::ascending), node.orderBy().stream())
                .toList();
        sorted = keys.isEmpty() ? input : new Sort(context, input, keys);
        segmenter = new Segmenter(
                context,
                node.partitionBy(),
                node.orderBy().stream().map(SortKey::column).toList());
    }

    /** The partitions that lose rows are those whose every row the consumer rejects. */
    @Override
    public void offerFilter(int column, KeyFilter filter) {
        if (node.partitionBy().contains(column)) {
            sorted.offerFilter(column, filter);
        }
    }

    @Override
    protected Stage start() {
        try (BatchReader rows = context.stream(sorted)) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                segmenter.add(batch);
            }
        }
        List<Segment> segments = segmenter.finish();
        return Stage.of(segments.size(), morsel -> new SegmentReader(segments.get((int) morsel)));
    }

    @Override
    public void close() {
        sorted.close();
        segmenter.close();
    }

    private final class SegmentReader implements BatchReader {
        private final Segment segment;
        private final Reservation reservation = context.memory().newReservation("a window function");
        private final List<WindowEvaluator> evaluators;
        private @Nullable Positions positions;
        private int page;

        SegmentReader(Segment segment) {
            this.segment = segment;
            evaluators = node.calls().stream().map(this::evaluator).toList();
        }

        private WindowEvaluator evaluator(WindowCall call) {
            Supplier<Framer> framer = () -> new Framer(call.frame(), segment, node.orderBy(), inputTypes, evaluation);
            FunctionImplementation implementation = call.call().function().implementation();
            if (implementation instanceof AggregateFunction) {
                return FrameAggregate.create(call.call(), inputTypes, segment, framer.get(), context);
            }
            WindowFunction function = (WindowFunction) implementation;
            return switch (function) {
                case ROW_NUMBER, RANK, DENSE_RANK, PERCENT_RANK, CUME_DIST, NTILE ->
                    new Ranking(function, call.call().arguments());
                case LAG, LEAD -> new Navigation(function, call, segment, null);
                case FIRST_VALUE, LAST_VALUE, NTH_VALUE -> new Navigation(function, call, segment, framer.get());
            };
        }

        @Override
        public @Nullable Batch next() {
            if (page == segment.pageCount()) {
                return null;
            }
            Batch rows = segment.read(page);
            Positions current = Positions.of(segment, segment.firstRow(page++), rows.size(), positions);
            positions = current;
            List<Vector> results = evaluators.stream()
                    .map(evaluator -> evaluator.evaluate(rows, current))
                    .toList();
            reservation.resize(evaluators.stream()
                    .mapToLong(WindowEvaluator::retainedBytes)
                    .sum());
            return Batches.append(rows, results);
        }

        @Override
        public void close() {
            reservation.close();
            segment.free();
        }
    }
}
