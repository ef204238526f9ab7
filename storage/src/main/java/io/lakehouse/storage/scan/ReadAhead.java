package io.lakehouse.storage.scan;

import io.lakehouse.storage.filter.Filter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/**
 * Has the next splits of a remote scan fetched while the present ones are decoded, so that the threads which compute do
 * not wait. The distance grows as splits are opened, so a query that stops early wastes little. Thread-safe.
 */
final class ReadAhead {
    private static final int FIRST_DISTANCE = 6;
    private static final int MAX_DISTANCE = 48;

    /** Half of the cache of remote bytes at most. */
    private static final long MAX_BYTES =
            Math.min(512L << 20, Runtime.getRuntime().maxMemory() / 16);

    /** No split fetches more than this before it is read. */
    private static final long MAX_SPLIT_BYTES = Math.min(32L << 20, MAX_BYTES / 8);

    private final List<Upcoming> splits = new ArrayList<>();
    private final BitSet started = new BitSet();
    private final BitSet opened = new BitSet();

    private record Upcoming(long bytes, Consumer<Filter> fetcher) {}

    /** Adds the next split in the order of reading, and gives its number. The fetcher takes a hint for pruning. */
    synchronized int add(long storedBytes, Consumer<Filter> fetcher) {
        splits.add(new Upcoming(Math.min(storedBytes, MAX_SPLIT_BYTES), fetcher));
        return splits.size() - 1;
    }

    synchronized void onOpen(int split, Filter hint, Executor executor) {
        opened.set(split);
        started.set(split);
        long distance = Math.min(MAX_DISTANCE, (long) FIRST_DISTANCE * opened.cardinality());
        long bytes = 0;
        for (int next = split + 1; next < splits.size() && next <= split + distance; next++) {
            bytes += splits.get(next).bytes();
            if (bytes > MAX_BYTES) {
                return;
            }
            if (!started.get(next)) {
                started.set(next);
                int number = next;
                Consumer<Filter> fetcher = splits.get(next).fetcher();
                executor.execute(() -> fetch(number, fetcher, hint));
            }
        }
    }

    private void fetch(int split, Consumer<Filter> fetcher, Filter hint) {
        try {
            if (!isOpened(split)) {
                fetcher.accept(hint);
            }
        } catch (RuntimeException e) {
            // The split meets the same failure if it is ever read, and reports it.
        }
    }

    private synchronized boolean isOpened(int split) {
        return opened.get(split);
    }
}
