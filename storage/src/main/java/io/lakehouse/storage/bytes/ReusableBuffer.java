package io.lakehouse.storage.bytes;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A scratch array that is borrowed from a small process-wide pool, so that a scan does not allocate and clear new
 * memory for every page. Not thread-safe.
 */
public final class ReusableBuffer implements AutoCloseable {
    /** Bytes that can be read past the requested length, so that decoders may always load whole words. */
    public static final int SLACK = 2 * Long.BYTES;

    private static final int SMALLEST_BYTES = 1 << 12;
    private static final int LARGEST_POOLED_BYTES = 1 << 23;
    private static final long POOL_BYTES =
            Math.min(64L << 20, Runtime.getRuntime().maxMemory() / 32);
    private static final byte[] EMPTY = new byte[0];

    /** Free arrays by their length, which is a power of two. */
    private static final Map<Integer, Deque<byte[]>> POOL = new HashMap<>();

    private static long pooledBytes;

    private byte[] array = EMPTY;

    /** An array with room for this many bytes and {@link #SLACK}. What the buffer held before may be lost. */
    public byte[] reserve(int length) {
        Damage.check(length >= 0 && length < Integer.MAX_VALUE - 4 * SLACK, "a block has an impossible size");
        if (array.length < length + SLACK) {
            close();
            array = borrow(length + SLACK);
        }
        return array;
    }

    /** Gives the array back. The buffer may be used again. */
    @Override
    public void close() {
        if (array.length > 0 && array.length <= LARGEST_POOLED_BYTES) {
            offer(array);
        }
        array = EMPTY;
    }

    private static byte[] borrow(int length) {
        if (length > LARGEST_POOLED_BYTES) {
            return new byte[length];
        }
        int rounded = Math.max(SMALLEST_BYTES, Integer.highestOneBit(length - 1) << 1);
        byte[] free = poll(rounded);
        return free == null ? new byte[rounded] : free;
    }

    private static synchronized byte @Nullable [] poll(int length) {
        Deque<byte[]> free = POOL.get(length);
        if (free == null || free.isEmpty()) {
            return null;
        }
        pooledBytes -= length;
        return free.pop();
    }

    private static synchronized void offer(byte[] free) {
        if (pooledBytes + free.length > POOL_BYTES) {
            // Starting afresh lets the pool follow a workload whose sizes have changed.
            POOL.clear();
            pooledBytes = 0;
        }
        POOL.computeIfAbsent(free.length, length -> new ArrayDeque<>()).push(free);
        pooledBytes += free.length;
    }
}
