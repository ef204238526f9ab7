package io.lakehouse.storage.sort;

import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.key.KeySorter;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BytesVector;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Positions on a Z-order curve. Each value is first replaced by its quantile in a sample, so that every column has
 * the same weight whatever its type and range. Immutable.
 */
public final class ZCurve {
    private static final int QUANTILE_BITS = 16;
    private static final int SAMPLE_SIZE = 1 << 14;

    /** Only so much of a key decides its quantile, which bounds the sample's size. */
    private static final int MAX_SAMPLED_BYTES = 256;

    private final List<Quantiles> samples;

    private ZCurve(List<Quantiles> samples) {
        this.samples = samples;
    }

    /** Each row's position as bytes: the bits of its quantiles, interleaved from the highest down. */
    public BytesVector positions(Batch columns) {
        int dimensions = samples.size();
        int width = dimensions * QUANTILE_BITS / Byte.SIZE;
        byte[] data = new byte[width * columns.size()];
        for (int column = 0; column < dimensions; column++) {
            BytesVector keys = KeyEncoder.EXACT.encode(Batch.of(columns.column(column)));
            for (int row = 0; row < columns.size(); row++) {
                int quantile = samples.get(column).of(keys, row);
                for (int level = 0; level < QUANTILE_BITS; level++) {
                    int bit = (quantile >>> (QUANTILE_BITS - 1 - level)) & 1;
                    int index = level * dimensions + column;
                    data[row * width + index / Byte.SIZE] |= (byte) (bit << (Byte.SIZE - 1 - index % Byte.SIZE));
                }
            }
        }
        int[] offsets = new int[columns.size() + 1];
        Arrays.setAll(offsets, row -> row * width);
        return new BytesVector(DataType.VARBINARY, columns.size(), offsets, data, null);
    }

    /** The sorted sample of one column. */
    private static final class Quantiles {
        private final BytesVector sample;
        private final long[] prefixes;

        Quantiles(BytesVector unsorted) {
            sample = unsorted.gather(KeySorter.sort(unsorted), unsorted.size());
            prefixes = new long[sample.size()];
            Arrays.setAll(prefixes, row -> KeyEncoder.prefix(sample, row, 0));
        }

        int of(BytesVector keys, int row) {
            long prefix = KeyEncoder.prefix(keys, row, 0);
            int below = 0;
            int to = prefixes.length - 1;
            while (below < to) {
                int middle = (below + to) >>> 1;
                boolean isBelow = prefixes[middle] == prefix
                        ? KeyEncoder.compare(sample, middle, keys, row) < 0
                        : Long.compareUnsigned(prefixes[middle], prefix) < 0;
                below = isBelow ? middle + 1 : below;
                to = isBelow ? to : middle;
            }
            return (below << QUANTILE_BITS) / Math.max(1, prefixes.length);
        }
    }

    /** Draws the sample. The same rows in the same order give the same curve. For one thread. */
    public static final class Sampler {
        private final SplittableRandom random = new SplittableRandom(0);
        private final List<BytesVector.Builder> samples;
        private final double share;

        public Sampler(int columnCount, long expectedRows) {
            samples = Stream.generate(() -> new BytesVector.Builder(DataType.VARBINARY, 0))
                    .limit(columnCount)
                    .toList();
            share = SAMPLE_SIZE / (double) Math.max(1, expectedRows);
        }

        public void add(Batch columns) {
            int[] rows = IntStream.range(0, columns.size())
                    .filter(row -> random.nextDouble() < share)
                    .limit(2 * SAMPLE_SIZE - 1 - samples.get(0).size())
                    .toArray();
            for (int column = 0; column < samples.size(); column++) {
                BytesVector keys =
                        KeyEncoder.EXACT.encode(Batch.of(columns.column(column).gather(rows, rows.length)));
                for (int row = 0; row < rows.length; row++) {
                    int length = Math.min(MAX_SAMPLED_BYTES, keys.length(row));
                    samples.get(column).append(keys.data(), keys.offsets()[row], length);
                }
            }
        }

        public ZCurve build() {
            return new ZCurve(samples.stream()
                    .map(BytesVector.Builder::build)
                    .map(Quantiles::new)
                    .toList());
        }
    }
}
