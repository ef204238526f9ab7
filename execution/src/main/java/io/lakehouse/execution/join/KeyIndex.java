package io.lakehouse.execution.join;

import io.lakehouse.execution.pipeline.QueryContext;
import io.lakehouse.execution.plan.JoinKey;
import io.lakehouse.execution.rows.Batches;
import io.lakehouse.execution.rows.RowHashes;
import io.lakehouse.storage.key.Words;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Bits;
import io.lakehouse.storage.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the build rows that may have a probe row's keys, as a chain in ascending order.
 *
 * <p>Keys are reduced to one word. A single key that fits is its own word, and the index is exact. Otherwise the word
 * is a hash, and candidates must be compared. With no keys, all rows are in one chain.
 */
final class KeyIndex {
    private static final int ROWS_BETWEEN_CHECKS = 1 << 16;

    private final Batch buildKeys;
    private final List<JoinKey> keys;
    private final List<Integer> probeColumns;
    private final boolean singleWord;
    private final ChainHeads heads;
    /** For each row, the next in its chain; null if no chain has two. */
    private int @Nullable [] next;

    /** Indexes the rows whose bit is set, or all of them. */
    KeyIndex(QueryContext context, Batch rows, List<JoinKey> keys, long @Nullable [] included) {
        this.keys = keys;
        buildKeys = rows.project(JoinSpec.buildColumns(keys));
        probeColumns = JoinSpec.probeColumns(keys);
        singleWord = keys.size() == 1
                && Words.fits(buildKeys.column(0).type())
                && (keys.get(0).nulls() != JoinKey.Nulls.MATCH
                        || buildKeys.column(0).nullCount() == 0);
        long[] words = wordsOf(buildKeys);
        long[] present = Bits.and(included, matchable(buildKeys), rows.size());
        KeyBitmap bitmap = singleWord ? KeyBitmap.of(words, present, rows.size()) : null;
        heads = bitmap == null ? new HashedHeads(words, keys.isEmpty() ? 1 : rows.size()) : new RankedHeads(bitmap);
        for (int row = rows.size() - 1; row >= 0; row--) {
            if (row % ROWS_BETWEEN_CHECKS == 0) {
                context.checkCancelled();
            }
            if (present == null || Bits.get(present, row)) {
                link(row, heads.replace(words[row], row));
            }
        }
    }

    private void link(int row, int following) {
        if (following == Batches.NO_ROW) {
            return;
        }
        if (next == null) {
            next = new int[buildKeys.size()];
            Arrays.fill(next, Batches.NO_ROW);
        }
        next[row] = following;
    }

    private long[] wordsOf(Batch keyColumns) {
        return singleWord ? Words.of(keyColumns.column(0)) : RowHashes.of(keyColumns);
    }

    /** The rows with no null that rules out a match, or null for all. */
    private long @Nullable [] matchable(Batch keyColumns) {
        long[] valid = null;
        for (int i = 0; i < keys.size(); i++) {
            if (singleWord || keys.get(i).nulls() != JoinKey.Nulls.MATCH) {
                valid = Bits.and(valid, keyColumns.column(i).validity(), keyColumns.size());
            }
        }
        return valid;
    }

    /** A bitmap of the rows that have a null, or null if none has. */
    static long @Nullable [] rowsWithNulls(Batch columns) {
        long[] valid = null;
        for (Vector column : columns.columns()) {
            valid = Bits.and(valid, column.validity(), columns.size());
        }
        if (valid == null || Bits.count(valid, columns.size()) == columns.size()) {
            return null;
        }
        return Arrays.stream(valid).map(word -> ~word).toArray();
    }

    /** Writes the first candidate of each probe row, or {@link Batches#NO_ROW}. */
    void findFirst(Batch probe, int[] firsts) {
        Batch probeKeys = probe.project(probeColumns);
        heads.find(wordsOf(probeKeys), probe.size(), firsts);
        long[] valid = matchable(probeKeys);
        for (int row = 0; valid != null && row < probe.size(); row++) {
            firsts[row] = Bits.get(valid, row) ? firsts[row] : Batches.NO_ROW;
        }
    }

    int @Nullable [] next() {
        return next;
    }

    /** The keys that candidates have yet to be compared on. */
    List<JoinKey> uncheckedKeys() {
        return singleWord ? List.of() : keys;
    }

    /** Whether no two different keys share a chain, as is all but certain. */
    boolean chainsHaveOneKey() {
        int[] links = next;
        if (singleWord || links == null) {
            return true;
        }
        int[] rows = IntStream.range(0, links.length)
                .filter(row -> links[row] != Batches.NO_ROW)
                .toArray();
        int[] following = Arrays.stream(rows).map(row -> links[row]).toArray();
        return buildKeys.columns().stream()
                .allMatch(column ->
                        PairEquality.keepNotDistinct(column, rows, column, following, rows.length) == rows.length);
    }

    /** The set of the keys, if the index is made on one. */
    @Nullable
    KeyBitmap bitmap() {
        return heads instanceof RankedHeads ranked ? ranked.bitmap() : null;
    }

    long retainedBytes() {
        return heads.retainedBytes() + (next == null ? 0 : (long) next.length * Integer.BYTES);
    }
}
