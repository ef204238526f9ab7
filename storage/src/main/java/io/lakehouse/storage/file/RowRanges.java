package io.lakehouse.storage.file;

import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Ascending, disjoint, non-empty runs of rows, counted from the start of a row group. Immutable. */
public final class RowRanges {
    private static final RowRanges NONE = new RowRanges(new int[0]);

    /** The start and the exclusive end of each run, in turn. */
    private final int[] bounds;

    private RowRanges(int[] bounds) {
        this.bounds = bounds;
    }

    public static RowRanges none() {
        return NONE;
    }

    public static RowRanges all(int rowCount) {
        return new Builder().add(0, rowCount).build();
    }

    /** The number of runs. */
    public int size() {
        return bounds.length / 2;
    }

    public boolean isEmpty() {
        return bounds.length == 0;
    }

    public int start(int run) {
        return bounds[2 * run];
    }

    /** The row after the run's last. */
    public int end(int run) {
        return bounds[2 * run + 1];
    }

    public int rowCount() {
        int count = 0;
        for (int run = 0; run < size(); run++) {
            count += end(run) - start(run);
        }
        return count;
    }

    /** Whether any row from {@code from} up to, but not including, {@code to} is in a run. */
    public boolean overlaps(int from, int to) {
        int found = Arrays.binarySearch(bounds, from);
        int boundsUpToFrom = found >= 0 ? found + 1 : -found - 1;
        boolean startsInsideRun = boundsUpToFrom % 2 == 1;
        return startsInsideRun || (boundsUpToFrom < bounds.length && bounds[boundsUpToFrom] < to);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RowRanges ranges && Arrays.equals(bounds, ranges.bounds);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bounds);
    }

    @Override
    public String toString() {
        return IntStream.range(0, size())
                .mapToObj(run -> "[" + start(run) + ", " + end(run) + ")")
                .collect(Collectors.joining(" "));
    }

    /** Collects runs in ascending order, and joins those that touch. */
    public static final class Builder {
        private int[] bounds = new int[2];
        private int length;

        public Builder add(int start, int end) {
            if (start >= end) {
                return this;
            }
            if (length > 0 && bounds[length - 1] == start) {
                bounds[length - 1] = end;
                return this;
            }
            if (length == bounds.length) {
                bounds = Arrays.copyOf(bounds, 2 * length);
            }
            bounds[length++] = start;
            bounds[length++] = end;
            return this;
        }

        public RowRanges build() {
            return new RowRanges(Arrays.copyOf(bounds, length));
        }
    }
}
