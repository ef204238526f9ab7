package io.lakehouse.execution.window;

import io.lakehouse.execution.function.window.WindowFunction;
import io.lakehouse.execution.plan.WindowCall;
import io.lakehouse.execution.rows.Batches;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The functions that give the value of another row. */
final class Navigation implements WindowEvaluator {
    private final WindowFunction function;
    private final List<Integer> arguments;
    private final DataType type;
    private final @Nullable Framer framer;
    private final PageCursor<Vector> values;
    /** With IGNORE NULLS, the rows that count. */
    private final int @Nullable [] countedRows;

    /** The framer is absent for the functions that ignore the frame. */
    Navigation(WindowFunction function, WindowCall call, Segment segment, @Nullable Framer framer) {
        this.function = function;
        this.arguments = call.call().arguments();
        this.type = call.call().function().resultType();
        this.framer = framer;
        int column = arguments.get(0);
        values = new PageCursor<>(segment, page -> page.column(column));
        countedRows = call.ignoreNulls() ? rowsWithValues(segment, values) : null;
    }

    private static int[] rowsWithValues(Segment segment, PageCursor<Vector> values) {
        return IntStream.range(0, segment.rowCount())
                .filter(row ->
                        !values.at(row).value().isNull(row - values.at(row).from()))
                .toArray();
    }

    @Override
    public Vector evaluate(Batch page, Positions positions) {
        Frames frames = framer == null ? null : framer.frames(page, positions);
        LongVector counts = arguments.size() > 1 ? (LongVector) page.column(arguments.get(1)) : null;
        VectorBuilder results = VectorBuilder.create(type, page.size());
        for (int i = 0; i < page.size(); i++) {
            if (counts != null && counts.isNull(i)) {
                results.appendNull();
                continue;
            }
            long count = counts == null ? 1 : counts.values()[i];
            int row = frames == null ? shifted(positions, i, count) : inFrame(frames, i, count);
            if (row != Batches.NO_ROW) {
                PageCursor.Loaded<Vector> source = values.at(row);
                results.appendRow(source.value(), row - source.from());
            } else if (arguments.size() > 2) {
                results.appendRow(page.column(arguments.get(2)), i);
            } else {
                results.appendNull();
            }
        }
        return results.build();
    }

    private int shifted(Positions positions, int i, long offset) {
        int row = positions.firstRow() + i;
        if (offset == 0) {
            return row;
        }
        long distance = Math.abs(Math.max(offset, -Long.MAX_VALUE));
        if ((offset > 0) == (function == WindowFunction.LEAD)) {
            return fromStart(row + 1, positions.partitionEnds()[i], distance);
        }
        return fromEnd(positions.partitionStarts()[i], row, distance);
    }

    private int inFrame(Frames frames, int i, long position) {
        if (position <= 0) {
            throw new LakehouseException(
                    ErrorCode.INVALID_ARGUMENT, "nth_value counts from 1, but was given " + position);
        }
        boolean backward = function == WindowFunction.LAST_VALUE;
        long remaining = position;
        for (int step = 0; step < frames.pieceCount(); step++) {
            int piece = backward ? frames.pieceCount() - 1 - step : step;
            int start = frames.start(piece, i);
            int end = frames.end(piece, i);
            int row = backward ? fromEnd(start, end, remaining) : fromStart(start, end, remaining);
            if (row != Batches.NO_ROW) {
                return row;
            }
            remaining -= countBefore(end) - countBefore(start);
        }
        return Batches.NO_ROW;
    }

    /** The row at a position, from 1, among those of a range that count. */
    private int fromStart(int start, int end, long position) {
        int first = countBefore(start);
        return position > countBefore(end) - first ? Batches.NO_ROW : countedRow(first + (int) position - 1);
    }

    private int fromEnd(int start, int end, long position) {
        int after = countBefore(end);
        return position > after - countBefore(start) ? Batches.NO_ROW : countedRow(after - (int) position);
    }

    private int countBefore(int row) {
        int found = countedRows == null ? row : Arrays.binarySearch(countedRows, row);
        return found >= 0 ? found : -found - 1;
    }

    private int countedRow(int index) {
        return countedRows == null ? index : countedRows[index];
    }

    @Override
    public long retainedBytes() {
        return countedRows == null ? 0 : (long) countedRows.length * Integer.BYTES;
    }
}
