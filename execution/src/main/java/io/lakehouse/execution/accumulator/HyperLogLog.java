package io.lakehouse.execution.accumulator;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Counts distinct hashes: exactly while there are few, and then with a standard error of about 0.8%. */
final class HyperLogLog implements SketchAccumulator.Sketch {
    private static final int INDEX_BITS = 14;
    private static final int REGISTER_COUNT = 1 << INDEX_BITS;
    private static final int MAX_EXACT_HASHES = 1024;
    /** Below this many values for each register, counting the empty registers is the better estimate. */
    private static final double LINEAR_COUNTING_LOAD = 3;

    private static final double BIAS_CORRECTION = 0.7213 / (1 + 1.079 / REGISTER_COUNT);

    /** Sorted, until there are registers. */
    private long[] hashes = new long[2];

    private int hashCount;
    private byte @Nullable [] registers;

    void add(long hash) {
        if (registers != null) {
            int index = (int) (hash >>> (Long.SIZE - INDEX_BITS));
            int rank = Long.numberOfLeadingZeros(hash << INDEX_BITS | 1L << (INDEX_BITS - 1)) + 1;
            registers[index] = (byte) Math.max(registers[index], rank);
            return;
        }
        int position = -Arrays.binarySearch(hashes, 0, hashCount, hash) - 1;
        if (position < 0) {
            return;
        }
        if (hashCount == hashes.length) {
            hashes = Arrays.copyOf(hashes, 2 * hashCount);
        }
        System.arraycopy(hashes, position, hashes, position + 1, hashCount++ - position);
        hashes[position] = hash;
        if (hashCount > MAX_EXACT_HASHES) {
            switchToRegisters();
        }
    }

    private byte[] switchToRegisters() {
        byte[] fresh = new byte[REGISTER_COUNT];
        registers = fresh;
        Arrays.stream(hashes, 0, hashCount).forEach(this::add);
        hashes = new long[0];
        return fresh;
    }

    long estimate() {
        if (registers == null) {
            return hashCount;
        }
        double inverseSum = 0;
        int empty = 0;
        for (byte rank : registers) {
            inverseSum += 1.0 / (1L << rank);
            empty += rank == 0 ? 1 : 0;
        }
        double load = Math.log((double) REGISTER_COUNT / empty);
        return Math.round(
                REGISTER_COUNT * (load < LINEAR_COUNTING_LOAD ? load : BIAS_CORRECTION * REGISTER_COUNT / inverseSum));
    }

    /** The registers, or else the hashes, which are always shorter. */
    @Override
    public byte[] save() {
        if (registers != null) {
            return registers;
        }
        byte[] saved = new byte[hashCount * Long.BYTES];
        ByteBuffer.wrap(saved).asLongBuffer().put(hashes, 0, hashCount);
        return saved;
    }

    @Override
    public void mergeSaved(ByteBuffer saved) {
        if (saved.remaining() < REGISTER_COUNT) {
            while (saved.hasRemaining()) {
                add(saved.getLong());
            }
            return;
        }
        byte[] own = registers == null ? switchToRegisters() : registers;
        for (int i = 0; i < REGISTER_COUNT; i++) {
            own[i] = (byte) Math.max(own[i], saved.get());
        }
    }

    @Override
    public int retainedBytes() {
        return registers == null ? hashes.length * Long.BYTES : REGISTER_COUNT;
    }
}
