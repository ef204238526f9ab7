package io.lakehouse.execution.accumulator;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A sample of words from which a percentile can be read, exact while it has few. A word at level {@code n} stands for
 * {@code 2^n} of the input. A full level is sorted, and every other word of it moves up.
 */
final class QuantileSketch implements SketchAccumulator.Sketch {
    private static final int LEVEL_CAPACITY = 1024;

    private long[][] levels = {new long[2]};
    private int[] sizes = {0};
    /** Which half of each level moves up next. Taking them in turn makes the errors cancel. */
    private long parities;

    private double fraction;

    void add(long word, double wantedFraction) {
        fraction = wantedFraction;
        put(0, word);
    }

    private void put(int level, long word) {
        while (level >= levels.length) {
            levels = Arrays.copyOf(levels, levels.length + 1);
            levels[levels.length - 1] = new long[2];
            sizes = Arrays.copyOf(sizes, levels.length);
        }
        if (sizes[level] == LEVEL_CAPACITY) {
            long[] full = levels[level];
            Arrays.sort(full);
            parities ^= 1L << level;
            for (int i = (int) (parities >>> level) & 1; i < LEVEL_CAPACITY; i += 2) {
                put(level + 1, full[i]);
            }
            sizes[level] = 0;
        } else if (sizes[level] == levels[level].length) {
            levels[level] = Arrays.copyOf(levels[level], 2 * sizes[level]);
        }
        levels[level][sizes[level]++] = word;
    }

    /** The least word that at least the wanted fraction of the input does not exceed. */
    long quantile() {
        long[] candidates = IntStream.range(0, levels.length)
                .boxed()
                .flatMapToLong(level -> Arrays.stream(levels[level], 0, sizes[level]))
                .sorted()
                .toArray();
        long wanted = Percentile.rank(fraction, weightUpTo(Long.MAX_VALUE));
        int low = 0;
        int high = candidates.length - 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (weightUpTo(candidates[middle]) >= wanted) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return candidates[low];
    }

    private long weightUpTo(long word) {
        long weight = 0;
        for (int level = 0; level < levels.length; level++) {
            for (int i = 0; i < sizes[level]; i++) {
                weight += levels[level][i] <= word ? 1L << level : 0;
            }
        }
        return weight;
    }

    /** The fraction, and then each word after a byte for its level. */
    @Override
    public byte[] save() {
        byte[] saved = new byte[Double.BYTES + Arrays.stream(sizes).sum() * (1 + Long.BYTES)];
        ByteBuffer buffer = ByteBuffer.wrap(saved).putDouble(fraction);
        for (int level = 0; level < levels.length; level++) {
            for (int i = 0; i < sizes[level]; i++) {
                buffer.put((byte) level).putLong(levels[level][i]);
            }
        }
        return saved;
    }

    @Override
    public void mergeSaved(ByteBuffer saved) {
        fraction = saved.getDouble();
        while (saved.hasRemaining()) {
            put(saved.get(), saved.getLong());
        }
    }

    @Override
    public int retainedBytes() {
        return (levels[0].length + (levels.length - 1) * LEVEL_CAPACITY) * Long.BYTES;
    }
}
