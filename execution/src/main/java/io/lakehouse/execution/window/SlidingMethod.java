package io.lakehouse.execution.window;

import io.lakehouse.execution.accumulator.CombinableAccumulator;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Rows;
import io.lakehouse.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/** Aggregates frames by combining states, in constant time for each row on average, however wide the frames are. */
final class SlidingMethod implements FrameAggregate.Method {
    private final Segment segment;
    private final FrameInput input;
    private final List<Slider> sliders = new ArrayList<>();

    SlidingMethod(Segment segment, FrameInput input) {
        this.segment = segment;
        this.input = input;
    }

    @Override
    public Vector aggregate(Frames frames, int[] rows, int count) {
        CombinableAccumulator results = newStates(count);
        for (int piece = 0; piece < frames.pieceCount(); piece++) {
            if (piece == sliders.size()) {
                sliders.add(new Slider());
            }
            Slider slider = sliders.get(piece);
            for (int i = 0; i < count; i++) {
                slider.addRange(frames.start(piece, rows[i]), frames.end(piece, rows[i]), results, i);
            }
        }
        return results.result(0, count);
    }

    private CombinableAccumulator newStates(int count) {
        return (CombinableAccumulator) input.newAccumulator(count);
    }

    private CombinableAccumulator statesOfRows(Batch page) {
        CombinableAccumulator states = newStates(page.size());
        input.add(states, Rows.range(0, page.size()), page, 0);
        return states;
    }

    /**
     * A queue of rows made of two stacks. The rows from {@code middle} up to {@code end} are combined in one running
     * state. Each row before {@code middle} has a suffix: the state of the rows from it up to {@code middle}. When a
     * range starts after the middle, the middle moves to the end and new suffixes are made.
     *
     * <p>To bound memory, suffixes are kept for the first row of each page, and for each row of one page.
     */
    private final class Slider {
        private final PageCursor<CombinableAccumulator> front =
                new PageCursor<>(segment, SlidingMethod.this::statesOfRows);
        private final PageCursor<CombinableAccumulator> back =
                new PageCursor<>(segment, SlidingMethod.this::statesOfRows);
        private final CombinableAccumulator running = newStates(1);
        /** By page. */
        private final CombinableAccumulator pageSuffixes = newStates(segment.pageCount());
        /** For the rows from {@code suffixesFrom} up to {@code suffixesTo}. */
        private final CombinableAccumulator rowSuffixes = newStates(0);

        private int start;
        private int middle;
        private int end;
        private int suffixesFrom;
        private int suffixesTo;

        void addRange(int from, int to, CombinableAccumulator target, int group) {
            if (from == to) {
                return;
            }
            if (from < start || from >= end || to < end) {
                moveMiddle(from, from);
            } else if (from > middle) {
                moveMiddle(from, end);
            }
            start = from;
            addRows(front, end, to, running, 0);
            end = to;
            if (from < middle) {
                if (from >= suffixesTo) {
                    makeRowSuffixes(from);
                }
                target.combine(group, rowSuffixes, from - suffixesFrom);
            }
            target.combine(group, running, 0);
        }

        private void moveMiddle(int from, int to) {
            middle = to;
            end = to;
            suffixesTo = from;
            running.clear(0);
            if (from == to || to <= back.at(from).to()) {
                return;
            }
            int lastPage = segment.pageOf(to - 1);
            for (int page = lastPage; segment.firstRow(page) > from; page--) {
                pageSuffixes.clear(page);
                addRows(back, segment.firstRow(page), Math.min(to, segment.firstRow(page + 1)), pageSuffixes, page);
                if (page < lastPage) {
                    pageSuffixes.combine(page, pageSuffixes, page + 1);
                }
            }
        }

        private void makeRowSuffixes(int from) {
            PageCursor.Loaded<CombinableAccumulator> page = back.at(from);
            suffixesFrom = from;
            suffixesTo = Math.min(middle, page.to());
            int count = suffixesTo - from;
            rowSuffixes.ensureGroups(count + 1);
            rowSuffixes.clear(count);
            if (suffixesTo < middle) {
                rowSuffixes.combine(count, pageSuffixes, segment.pageOf(suffixesTo));
            }
            for (int i = count - 1; i >= 0; i--) {
                rowSuffixes.clear(i);
                rowSuffixes.combine(i, page.value(), from + i - page.from());
                rowSuffixes.combine(i, rowSuffixes, i + 1);
            }
        }

        private void addRows(
                PageCursor<CombinableAccumulator> cursor, int from, int to, CombinableAccumulator target, int group) {
            for (int row = from; row < to; row++) {
                PageCursor.Loaded<CombinableAccumulator> page = cursor.at(row);
                target.combine(group, page.value(), row - page.from());
            }
        }
    }
}
