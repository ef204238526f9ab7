package io.lakehouse.execution.window;

import io.lakehouse.execution.evaluation.Evaluators;
import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.execution.plan.WindowFrame;
import io.lakehouse.execution.rows.SortKey;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Rows;
import java.util.Arrays;
import java.util.List;

/** Finds the frames of a segment's rows, page after page. */
final class Framer {
    private final WindowFrame frame;
    private final Edge start;
    private final Edge end;

    /** One end of each row's frame: its first row, or the one after its last. It lies within the row's partition. */
    interface Edge {
        int[] find(Batch page, Positions positions);
    }

    Framer(
            WindowFrame frame,
            Segment segment,
            List<SortKey> order,
            List<DataType> types,
            EvaluationContext evaluation) {
        this.frame = frame;
        start = edge(frame.start(), false, segment, order, types, evaluation);
        end = edge(frame.end(), true, segment, order, types, evaluation);
    }

    private Edge edge(
            WindowFrame.Bound bound,
            boolean isEnd,
            Segment segment,
            List<SortKey> order,
            List<DataType> types,
            EvaluationContext evaluation) {
        boolean preceding = bound.direction() == WindowFrame.Direction.PRECEDING;
        if (bound.isUnbounded()) {
            return (page, positions) -> preceding ? positions.partitionStarts() : positions.partitionEnds();
        }
        Expression expression = bound.offset();
        if (expression == null) {
            return frame.unit() == WindowFrame.Unit.ROWS
                    ? rowsEdge(isEnd ? 1 : 0)
                    : (page, positions) -> isEnd ? positions.peerEnds() : positions.peerStarts();
        }
        Number offset = offsetOf(expression, evaluation);
        if (frame.unit() == WindowFrame.Unit.RANGE) {
            return new RangeEdge(
                    segment,
                    order,
                    types,
                    new Expression.Literal(expression.type(), offset),
                    preceding,
                    isEnd,
                    evaluation);
        }
        long count = (long) Math.min(offset.doubleValue(), Integer.MAX_VALUE);
        long shift = (preceding ? -count : count) + (isEnd ? 1 : 0);
        return frame.unit() == WindowFrame.Unit.ROWS ? rowsEdge(shift) : new GroupsEdge(segment, shift);
    }

    private Number offsetOf(Expression expression, EvaluationContext evaluation) {
        if (!(Evaluators.constant(expression, evaluation) instanceof Number offset && offset.doubleValue() >= 0)) {
            throw new LakehouseException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The offset of a window frame must be neither null nor negative: " + expression);
        }
        if (frame.unit() != WindowFrame.Unit.RANGE
                && (!expression.type().kind().isNumeric() || offset.doubleValue() % 1 != 0)) {
            throw new LakehouseException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The offset of a " + frame.unit() + " frame must be a whole number: " + expression);
        }
        return offset;
    }

    private static Edge rowsEdge(long shift) {
        return (page, positions) -> {
            int[] rows = new int[page.size()];
            for (int i = 0; i < rows.length; i++) {
                long row = shift + positions.firstRow() + i;
                rows[i] = (int) Math.max(
                        positions.partitionStarts()[i], Math.min(positions.partitionEnds()[i], row));
            }
            return rows;
        };
    }

    Frames frames(Batch page, Positions positions) {
        int[] starts = start.find(page, positions);
        int[] ends = later(starts, end.find(page, positions));
        if (frame.exclusion() == WindowFrame.Exclusion.NO_OTHERS) {
            return new Frames(new int[][] {starts}, new int[][] {ends});
        }
        int[] rowStarts = clamp(Rows.range(positions.firstRow(), page.size()), starts, ends);
        int[] rowEnds = clamp(Rows.range(positions.firstRow() + 1, page.size()), starts, ends);
        if (frame.exclusion() == WindowFrame.Exclusion.CURRENT_ROW) {
            return new Frames(new int[][] {starts, rowEnds}, new int[][] {rowStarts, ends});
        }
        int[] peerStarts = clamp(positions.peerStarts(), starts, ends);
        int[] peerEnds = clamp(positions.peerEnds(), starts, ends);
        return frame.exclusion() == WindowFrame.Exclusion.GROUP
                ? new Frames(new int[][] {starts, peerEnds}, new int[][] {peerStarts, ends})
                : new Frames(new int[][] {starts, rowStarts, peerEnds}, new int[][] {peerStarts, rowEnds, ends});
    }

    private static int[] later(int[] left, int[] right) {
        int[] rows = new int[left.length];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = Math.max(left[i], right[i]);
        }
        return rows;
    }

    private static int[] clamp(int[] rows, int[] starts, int[] ends) {
        int[] clamped = new int[rows.length];
        Arrays.setAll(clamped, i -> Math.max(starts[i], Math.min(ends[i], rows[i])));
        return clamped;
    }

    /** The first row of the peer group that is some groups from the current row's. */
    private static final class GroupsEdge implements Edge {
        private final Segment segment;
        private final long shift;
        private int row;
        private int group;

        GroupsEdge(Segment segment, long shift) {
            this.segment = segment;
            this.shift = shift;
        }

        @Override
        public int[] find(Batch page, Positions positions) {
            int[] rows = new int[page.size()];
            for (int i = 0; i < rows.length; i++) {
                if (positions.firstRow() + i == positions.partitionStarts()[i]) {
                    row = positions.partitionStarts()[i];
                    group = 0;
                }
                while (group < positions.peerGroups()[i] + shift
                        && row < positions.partitionEnds()[i]) {
                    row = segment.peerEnd(row);
                    group++;
                }
                rows[i] = row;
            }
            return rows;
        }
    }
}
