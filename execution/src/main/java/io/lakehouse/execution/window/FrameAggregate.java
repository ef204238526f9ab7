package io.lakehouse.execution.window;

import static java.util.Objects.requireNonNull;

import io.lakehouse.execution.accumulator.CombinableAccumulator;
import io.lakehouse.execution.aggregate.BoundAggregate;
import io.lakehouse.execution.pipeline.QueryContext;
import io.lakehouse.execution.plan.AggregateCall;
import io.lakehouse.execution.rows.Batches;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.DictionaryVector;
import io.lakehouse.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An aggregate function over frames. A frame that is the same as the one before is not computed again. */
final class FrameAggregate implements WindowEvaluator {
    private final Framer framer;
    private final Method method;
    private @Nullable Frames lastFrames;
    private int lastRow;
    private @Nullable Vector lastResult;

    /** A way to aggregate frames, which come in the order of their rows. */
    interface Method {
        /** The results for the frames of the first {@code count} of the given rows. */
        Vector aggregate(Frames frames, int[] rows, int count);

        default long retainedBytes() {
            return 0;
        }
    }

    private FrameAggregate(Framer framer, Method method) {
        this.framer = framer;
        this.method = method;
    }

    static FrameAggregate create(
            AggregateCall call, List<DataType> inputTypes, Segment segment, Framer framer, QueryContext context) {
        FrameInput input = new FrameInput(BoundAggregate.of(call, inputTypes, context::checkCancelled), call.filter());
        if (input.newAccumulator(0) instanceof CombinableAccumulator) {
            return new FrameAggregate(framer, new SlidingMethod(segment, input));
        }
        if (RankedMethod.supports(call)) {
            return new FrameAggregate(framer, new RankedMethod(segment, call, context));
        }
        return new FrameAggregate(framer, new DirectMethod(segment, input, context));
    }

    @Override
    public Vector evaluate(Batch page, Positions positions) {
        Frames frames = framer.frames(page, positions);
        List<Vector> parts = new ArrayList<>();
        if (lastFrames != null && frames.isSame(0, lastFrames, lastRow)) {
            parts.add(requireNonNull(lastResult));
        }
        int reused = parts.size();
        int[] newRows = new int[page.size()];
        int[] codes = new int[page.size()];
        int count = 0;
        for (int i = 0; i < codes.length; i++) {
            if (i == 0 ? reused == 0 : !frames.isSame(i, frames, i - 1)) {
                newRows[count++] = i;
            }
            codes[i] = reused + count - 1;
        }
        if (count > 0) {
            parts.add(method.aggregate(frames, newRows, count));
        }
        Vector results = parts.size() == 1 ? parts.get(0) : Batches.concatenateVectors(parts);
        lastFrames = frames;
        lastRow = page.size() - 1;
        lastResult = results.slice(results.size() - 1, 1);
        return results.size() == codes.length ? results : DictionaryVector.of(codes.length, codes, results, null);
    }

    @Override
    public long retainedBytes() {
        return method.retainedBytes();
    }
}
