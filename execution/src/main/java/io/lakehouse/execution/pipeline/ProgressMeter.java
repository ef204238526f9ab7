package io.lakehouse.execution.pipeline;

import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Counts how much of its input a statement has read. Thread-safe.
 *
 * <p>Each source of rows has a weight, which its morsels share equally. The work that follows the last row of the
 * input, such as merging a sort or committing, is not counted.
 */
public final class ProgressMeter {
    /** The weight of a source whose number of rows is not known. */
    private static final long ASSUMED_ROWS = 1_000_000;

    private final LongAdder rows = new LongAdder();
    private final DoubleAdder expected = new DoubleAdder();
    private final DoubleAdder done = new DoubleAdder();
    private volatile boolean divisible;
    private double highestFraction;

    /** Announces a source, and gives what must wrap its stage when it starts. */
    public UnaryOperator<Stage> expect(OptionalLong rowCount) {
        double weight = (double) Math.max(1, rowCount.orElse(ASSUMED_ROWS));
        expected.add(weight);
        return stage -> measure(stage, weight);
    }

    /** Counts rows that come from no stage. */
    public void addRows(long count) {
        rows.add(count);
    }

    public long rows() {
        return rows.sum();
    }

    /** From 0 to 1, and never less than before. Empty until a source has started that has several morsels. */
    public synchronized OptionalDouble fraction() {
        if (!divisible) {
            return OptionalDouble.empty();
        }
        highestFraction = Math.max(highestFraction, Math.min(1, done.sum() / expected.sum()));
        return OptionalDouble.of(highestFraction);
    }

    private Stage measure(Stage stage, double weight) {
        if (stage.morselCount() == 0) {
            done.add(weight);
            return stage;
        }
        if (stage.morselCount() > 1) {
            divisible = true;
        }
        double share = weight / (double) stage.morselCount();
        return new Stage(stage.morselCount(), () -> {
            LongFunction<BatchReader> lane = stage.lanes().get();
            return morsel -> new CountingReader(lane.apply(morsel), share);
        });
    }

    private final class CountingReader implements BatchReader {
        private final BatchReader input;
        private double share;

        CountingReader(BatchReader input, double share) {
            this.input = input;
            this.share = share;
        }

        @Override
        public @Nullable Batch next() {
            Batch batch = input.next();
            if (batch == null) {
                done.add(share);
                share = 0;
            } else {
                rows.add(batch.size());
            }
            return batch;
        }

        @Override
        public void close() {
            input.close();
        }
    }
}
