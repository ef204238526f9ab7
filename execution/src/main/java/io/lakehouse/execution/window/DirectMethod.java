package io.lakehouse.execution.window;

import io.lakehouse.execution.accumulator.Accumulator;
import io.lakehouse.execution.memory.Reservation;
import io.lakehouse.execution.pipeline.QueryContext;
import io.lakehouse.execution.rows.Batches;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Aggregates each frame from its rows, for the functions whose states cannot be combined cheaply. */
final class DirectMethod implements FrameAggregate.Method {
    /** Frames are finished together until they hold this many rows. */
    private static final int ROWS_AT_A_TIME = 1 << 15;

    private final FrameInput input;
    private final QueryContext context;
    private final PageCursor<Batch> pages;

    DirectMethod(Segment segment, FrameInput input, QueryContext context) {
        this.input = input;
        this.context = context;
        this.pages = new PageCursor<>(segment, page -> page);
    }

    @Override
    public Vector aggregate(Frames frames, int[] rows, int count) {
        List<Vector> results = new ArrayList<>();
        long resultBytes = 0;
        try (Reservation reservation = context.memory().newReservation("the frames of a window function")) {
            int done = 0;
            while (done < count) {
                Accumulator accumulator = input.newAccumulator(0);
                int groups = 0;
                for (long added = 0; done < count && added < ROWS_AT_A_TIME; done++) {
                    accumulator.ensureGroups(groups + 1);
                    added += addFrame(frames, rows[done], accumulator, groups++, reservation, resultBytes);
                }
                results.add(accumulator.result(0, groups).flatten());
                resultBytes += results.get(results.size() - 1).retainedBytes();
                context.checkCancelled();
            }
            return Batches.concatenateVectors(results);
        }
    }

    /** Returns the number of the frame's rows. */
    private int addFrame(
            Frames frames, int row, Accumulator accumulator, int group, Reservation reservation, long resultBytes) {
        int added = 0;
        for (int piece = 0; piece < frames.pieceCount(); piece++) {
            int from = frames.start(piece, row);
            while (from < frames.end(piece, row)) {
                PageCursor.Loaded<Batch> page = pages.at(from);
                int[] groups = new int[Math.min(page.to(), frames.end(piece, row)) - from];
                Arrays.fill(groups, group);
                input.add(accumulator, groups, page.value(), from - page.from());
                from += groups.length;
                added += groups.length;
                reservation.resize(2 * (accumulator.retainedBytes() + resultBytes));
            }
        }
        return added;
    }
}
