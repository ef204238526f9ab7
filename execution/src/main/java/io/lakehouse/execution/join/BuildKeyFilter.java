package io.lakehouse.execution.join;

import static java.util.Objects.requireNonNull;

import io.lakehouse.execution.pipeline.KeyFilter;
import io.lakehouse.execution.rows.Batches;
import io.lakehouse.execution.rows.RowHashes;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.key.Words;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.DictionaryVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One key column of a build side, as a filter for scans on the probe side: exact if the keys fit a bitmap, and
 * otherwise a Bloom filter. Nothing is computed until a scan uses it.
 */
final class BuildKeyFilter implements KeyFilter {
    private static final int MAX_LISTED_KEYS = 64;
    /** Beyond this a Bloom filter misses the cache as the table itself does. */
    private static final int MAX_BLOOM_KEYS = 1 << 22;

    private static final int BLOOM_KEYS_PER_WORD = 4;

    private final Vector keys;
    private final @Nullable KeyBitmap knownBitmap;
    private volatile @Nullable Membership membership;

    /** At most one of the two is present; without either, every value passes. */
    private record Membership(@Nullable KeyBitmap bitmap, long @Nullable [] bloom) {}

    BuildKeyFilter(Vector keys, @Nullable KeyBitmap knownBitmap) {
        this.keys = keys;
        this.knownBitmap = knownBitmap;
    }

    @Override
    public int select(Vector values, int[] rows, int count, int[] out) {
        Membership known = membership;
        Membership set = known == null ? computeMembership() : known;
        KeyBitmap bitmap = set.bitmap();
        long[] bloom = set.bloom();
        if (bitmap != null) {
            return selectInBitmap(bitmap, values, rows, count, out);
        }
        if (bloom != null) {
            return selectInBloom(bloom, values, rows, count, out);
        }
        System.arraycopy(rows, 0, out, 0, count);
        return count;
    }

    private static int selectInBitmap(KeyBitmap bitmap, Vector values, int[] rows, int count, int[] out) {
        if (values instanceof DictionaryVector encoded && encoded.dictionary() instanceof LongVector entries) {
            return bitmap.selectCodes(entries.values(), encoded.codes(), rows, count, out);
        }
        return bitmap.select(Words.of(values), rows, count, out);
    }

    private static int selectInBloom(long[] bloom, Vector values, int[] rows, int count, int[] out) {
        long[] hashes = RowHashes.of(Batches.select(Batch.of(values), rows, count));
        int kept = 0;
        for (int i = 0; i < count; i++) {
            long mask = bloomMask(hashes[i]);
            out[kept] = rows[i];
            kept += (bloom[bloomWord(hashes[i], bloom)] & mask) == mask ? 1 : 0;
        }
        return kept;
    }

    private synchronized Membership computeMembership() {
        Membership set = membership;
        if (set == null) {
            KeyBitmap bitmap = knownBitmap == null && Words.fits(keys.type())
                    ? KeyBitmap.of(Words.of(keys), keys.validity(), keys.size())
                    : knownBitmap;
            set = new Membership(bitmap, bitmap == null && keys.size() <= MAX_BLOOM_KEYS ? bloomOfKeys() : null);
            membership = set;
        }
        return set;
    }

    private long[] bloomOfKeys() {
        long[] bloom = new long[2 * Integer.highestOneBit(keys.size() / BLOOM_KEYS_PER_WORD + 1)];
        for (long hash : RowHashes.of(Batch.of(keys))) {
            bloom[bloomWord(hash, bloom)] |= bloomMask(hash);
        }
        return bloom;
    }

    private static int bloomWord(long hash, long[] bloom) {
        return (int) (hash >>> Integer.SIZE) & (bloom.length - 1);
    }

    /** Three bits of one word, each chosen by six bits of the hash. */
    private static long bloomMask(long hash) {
        return 1L << hash | 1L << (hash >>> 6) | 1L << (hash >>> 12);
    }

    @Override
    public Filter toFilter(Field column) {
        TypeKind kind = keys.type().kind();
        if (kind.isNested() || kind.isFloatingPoint() || kind == TypeKind.VARIANT) {
            return Filter.TRUE;
        }
        if (keys.size() <= MAX_LISTED_KEYS || keys.nullCount() == keys.size()) {
            return Filter.in(
                    column, keys.toList().stream().filter(Objects::nonNull).toList());
        }
        if (knownBitmap != null) {
            long[] ends = {knownBitmap.min(), knownBitmap.min() + knownBitmap.span() - 1};
            return between(column, Words.toVector(keys.type(), ends, null), 0, 1);
        }
        return Words.fits(keys.type()) || keys instanceof BytesVector ? range(column) : Filter.TRUE;
    }

    private Filter range(Field column) {
        long[] words = Words.fits(keys.type()) ? Words.of(keys) : null;
        int least = Batches.NO_ROW;
        int greatest = Batches.NO_ROW;
        for (int row = 0; row < keys.size(); row++) {
            if (!keys.isNull(row)) {
                least = least == Batches.NO_ROW || precedes(words, row, least) ? row : least;
                greatest = greatest == Batches.NO_ROW || precedes(words, greatest, row) ? row : greatest;
            }
        }
        return between(column, keys, least, greatest);
    }

    private boolean precedes(long @Nullable [] words, int row, int other) {
        return words == null
                ? KeyEncoder.compare((BytesVector) keys, row, (BytesVector) keys, other) < 0
                : words[row] < words[other];
    }

    private static Filter between(Field column, Vector values, int least, int greatest) {
        return Filter.and(
                new Filter.Comparison(column, Filter.Operator.GREATER_OR_EQUAL, requireNonNull(values.value(least))),
                new Filter.Comparison(column, Filter.Operator.LESS_OR_EQUAL, requireNonNull(values.value(greatest))));
    }
}
