package io.lakehouse.execution.window;

import io.lakehouse.execution.function.window.WindowFunction;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.DoubleVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** The functions that depend only on where a row stands. */
record Ranking(WindowFunction function, List<Integer> arguments) implements WindowEvaluator {
    @Override
    public Vector evaluate(Batch page, Positions positions) {
        if (function == WindowFunction.NTILE) {
            return buckets((LongVector) page.column(arguments.get(0)), positions);
        }
        if (function == WindowFunction.PERCENT_RANK || function == WindowFunction.CUME_DIST) {
            double[] shares = new double[page.size()];
            Arrays.setAll(shares, i -> share(positions, i));
            return new DoubleVector(DataType.DOUBLE, shares.length, shares, null);
        }
        long[] numbers = new long[page.size()];
        for (int i = 0; i < numbers.length; i++) {
            int row = function == WindowFunction.RANK ? positions.peerStarts()[i] : positions.firstRow() + i;
            numbers[i] = 1L
                    + (function == WindowFunction.DENSE_RANK
                            ? positions.peerGroups()[i]
                            : row - positions.partitionStarts()[i]);
        }
        return new LongVector(DataType.BIGINT, numbers.length, numbers, null);
    }

    private double share(Positions positions, int i) {
        int start = positions.partitionStarts()[i];
        double rows = positions.partitionEnds()[i] - start;
        if (function == WindowFunction.CUME_DIST) {
            return (positions.peerEnds()[i] - start) / rows;
        }
        return rows == 1 ? 0 : (positions.peerStarts()[i] - start) / (rows - 1);
    }

    private static Vector buckets(LongVector bucketCounts, Positions positions) {
        long[] buckets = new long[bucketCounts.size()];
        for (int i = 0; i < buckets.length; i++) {
            long count = bucketCounts.isNull(i) ? 1 : bucketCounts.values()[i];
            if (count <= 0) {
                throw new LakehouseException(
                        ErrorCode.INVALID_ARGUMENT, "ntile needs at least one bucket, but was given " + count);
            }
            int rows = positions.partitionEnds()[i] - positions.partitionStarts()[i];
            int position = positions.firstRow() + i - positions.partitionStarts()[i];
            // The first buckets have one row more than the others.
            long smallSize = rows / count;
            long largeBuckets = rows % count;
            long inLargeBuckets = largeBuckets * (smallSize + 1);
            buckets[i] = 1
                    + (position < inLargeBuckets
                            ? position / (smallSize + 1)
                            : largeBuckets + (position - inLargeBuckets) / smallSize);
        }
        return new LongVector(DataType.BIGINT, buckets.length, buckets, bucketCounts.validity());
    }
}
