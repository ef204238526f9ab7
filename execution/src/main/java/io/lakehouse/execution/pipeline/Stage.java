package io.lakehouse.execution.pipeline;

import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Rows cut into numbered morsels that can be read independently. Their order is that of the morsels.
 *
 * <p>A <em>lane</em> reads one morsel after another. It is used by one thread at a time, so it can keep scratch space
 * and compiled expressions. A reader returns after a bounded amount of work, with an empty batch if need be, since
 * cancelling and time sharing happen between batches.
 *
 * @param lanes makes a lane, which opens a morsel by its number
 */
public record Stage(long morselCount, Supplier<LongFunction<BatchReader>> lanes) {
    /** A reader's way to say that it has no rows yet. It may have fewer columns than the stream. */
    public static final Batch NO_ROWS = new Batch(List.of(), 0);

    public static final Stage EMPTY = of(0, morsel -> BatchReader.of(List.of()));

    /** A stage whose lanes need no state. */
    public static Stage of(long morselCount, LongFunction<BatchReader> morsels) {
        return new Stage(morselCount, () -> morsels);
    }

    /** A single morsel, which the query's own thread reads. */
    public static Stage sequential(MorselReader reader) {
        return of(1, morsel -> reader);
    }

    /** A stage with one batch in each morsel. */
    public static Stage ofBatches(long count, LongFunction<Batch> batches) {
        return of(count, morsel -> BatchReader.of(List.of(batches.apply(morsel))));
    }

    /** Turns each batch that has rows into one other, by a function that is made for each lane. */
    public Stage map(Supplier<UnaryOperator<Batch>> functions) {
        return new Stage(morselCount, () -> {
            LongFunction<BatchReader> lane = lanes.get();
            UnaryOperator<Batch> function = functions.get();
            return morsel -> new MappingReader(lane.apply(morsel), function);
        });
    }

    /** Turns each batch that has rows into any number of others, by a transform that is made for each lane. */
    public Stage flatMap(Supplier<? extends Transform> transforms) {
        return new Stage(morselCount, () -> {
            LongFunction<BatchReader> lane = lanes.get();
            Transform transform = transforms.get();
            return morsel -> new TransformingReader(lane.apply(morsel), transform);
        });
    }

    private record MappingReader(BatchReader input, UnaryOperator<Batch> function) implements BatchReader {
        @Override
        public @Nullable Batch next() {
            Batch batch = input.next();
            return batch == null || batch.size() == 0 ? batch : function.apply(batch);
        }

        @Override
        public void close() {
            input.close();
        }
    }

    private static final class TransformingReader implements BatchReader {
        private final BatchReader input;
        private final Transform transform;
        private boolean started;

        TransformingReader(BatchReader input, Transform transform) {
            this.input = input;
            this.transform = transform;
        }

        @Override
        public @Nullable Batch next() {
            Batch output = started ? transform.next() : null;
            if (output != null) {
                return output;
            }
            Batch batch = input.next();
            started = batch != null && batch.size() > 0;
            if (batch == null || !started) {
                return batch;
            }
            transform.start(batch);
            output = transform.next();
            started = output != null;
            return output == null ? NO_ROWS : output;
        }

        @Override
        public void close() {
            input.close();
        }
    }
}
