package io.lakehouse.execution.window;

import io.lakehouse.execution.accumulator.AggregateFunction;
import io.lakehouse.execution.accumulator.CollectingAccumulator;
import io.lakehouse.execution.accumulator.Percentile;
import io.lakehouse.execution.memory.Reservation;
import io.lakehouse.execution.pipeline.QueryContext;
import io.lakehouse.execution.plan.AggregateCall;
import io.lakehouse.execution.rows.Batches;
import io.lakehouse.execution.rows.SortKey;
import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.key.KeySorter;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BooleanVector;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Percentiles and COUNT(DISTINCT) over frames, in logarithmic time for each row that enters or leaves.
 *
 * <p>The segment's values are replaced by their ranks among its distinct values, and a Fenwick tree counts the ranks
 * that are in the frame. The one column has to fit in memory.
 */
final class RankedMethod implements FrameAggregate.Method {
    /** For a row's key, its place while sorting, its rank and its counts. */
    private static final int WORKING_BYTES_PER_ROW = 64;

    private static final int NO_RANK = -1;

    private final AggregateCall call;
    private final @Nullable Percentile percentile;
    private final PageCursor<Batch> pages;
    /** For each row, the rank of its value, unless that is null or filtered out. */
    private final int[] ranks;
    /** By rank. */
    private final Vector distinctValues;

    private final int[] counts;
    private final int[] tree;
    private int total;
    private int distinct;
    private int[] starts = new int[0];
    private int[] ends = new int[0];

    static boolean supports(AggregateCall call) {
        return call.distinct()
                ? call.function().name().equals("count") && call.arguments().size() == 1
                : percentileOf(call) != null;
    }

    private static @Nullable Percentile percentileOf(AggregateCall call) {
        return ((AggregateFunction) call.function().implementation())
                                        .accumulators()
                                        .get()
                                instanceof CollectingAccumulator collecting
                        && collecting.finisher() instanceof Percentile percentile
                ? percentile
                : null;
    }

    RankedMethod(Segment segment, AggregateCall call, QueryContext context) {
        this.call = call;
        percentile = percentileOf(call);
        pages = new PageCursor<>(segment, page -> page);
        try (Reservation reservation = context.memory().newReservation("the values of a window function")) {
            Vector values = readValues(segment, call, reservation);
            boolean descending =
                    !call.orderBy().isEmpty() && call.orderBy().get(0).descending();
            BytesVector keys = SortKey.encode(Batch.of(values), List.of(new SortKey(0, descending, false)));
            ranks = new int[values.size()];
            Arrays.fill(ranks, NO_RANK);
            int[] sorted = KeySorter.sort(keys, context::checkCancelled);
            int count = 0;
            for (int i = 0; i < sorted.length && !values.isNull(sorted[i]); i++) {
                int row = sorted[i];
                if (count == 0 || KeyEncoder.compare(keys, sorted[count - 1], keys, row) != 0) {
                    sorted[count++] = row;
                }
                ranks[row] = count - 1;
            }
            distinctValues = values.gather(sorted, count);
            counts = new int[count];
            tree = new int[count + 1];
        }
    }

    private static Vector readValues(Segment segment, AggregateCall call, Reservation reservation) {
        List<Vector> parts = new ArrayList<>();
        long bytes = 0;
        for (int i = 0; i < segment.pageCount(); i++) {
            Batch page = segment.read(i);
            Vector values = page.column(call.arguments().get(0));
            if (call.hasFilter()) {
                BooleanVector filter = (BooleanVector) page.column(call.filter());
                values = values.masked(filter.bits()).masked(filter.validity());
            }
            parts.add(values);
            bytes += 3 * values.retainedBytes() + (long) WORKING_BYTES_PER_ROW * page.size();
            reservation.resize(bytes);
        }
        return Batches.concatenateVectors(parts);
    }

    @Override
    public Vector aggregate(Frames frames, int[] rows, int count) {
        starts = Arrays.copyOf(starts, frames.pieceCount());
        ends = Arrays.copyOf(ends, frames.pieceCount());
        VectorBuilder results = VectorBuilder.create(call.function().resultType(), count);
        for (int i = 0; i < count; i++) {
            for (int piece = 0; piece < frames.pieceCount(); piece++) {
                move(piece, frames.start(piece, rows[i]), frames.end(piece, rows[i]));
            }
            if (percentile == null) {
                ((LongVector.Builder) results).append(distinct);
            } else if (total == 0) {
                results.appendNull();
            } else {
                int row = Math.min(starts[0], ranks.length - 1);
                PageCursor.Loaded<Batch> page = pages.at(row);
                Batch arguments = page.value().project(call.arguments());
                percentile.append(
                        distinctValues,
                        this::rankAt,
                        total,
                        Percentile.fractionOf(arguments, row - page.from()),
                        results);
            }
        }
        return results.build();
    }

    private void move(int piece, int start, int end) {
        int oldStart = starts[piece];
        int oldEnd = ends[piece];
        change(oldStart, Math.min(oldEnd, start), -1);
        change(Math.max(oldStart, end), oldEnd, -1);
        change(start, Math.min(end, oldStart), 1);
        change(Math.max(start, oldEnd), end, 1);
        starts[piece] = start;
        ends[piece] = end;
    }

    private void change(int from, int to, int by) {
        for (int row = from; row < to; row++) {
            int rank = ranks[row];
            if (rank != NO_RANK) {
                distinct += Integer.signum(counts[rank] + by) - Integer.signum(counts[rank]);
                counts[rank] += by;
                total += by;
                for (int node = rank + 1;
                        percentile != null && node < tree.length;
                        node += Integer.lowestOneBit(node)) {
                    tree[node] += by;
                }
            }
        }
    }

    /** The rank of the frame's value at a position, from 0, in sorted order. */
    private int rankAt(int position) {
        int rank = 0;
        int remaining = position;
        for (int step = Integer.highestOneBit(tree.length); step > 0; step >>= 1) {
            if (rank + step < tree.length && tree[rank + step] <= remaining) {
                rank += step;
                remaining -= tree[rank];
            }
        }
        return rank;
    }

    @Override
    public long retainedBytes() {
        return distinctValues.retainedBytes() + ((long) ranks.length + counts.length + tree.length) * Integer.BYTES;
    }
}
