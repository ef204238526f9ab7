package io.lakehouse.execution.sort;

import io.lakehouse.execution.rows.Batches;
import io.lakehouse.execution.rows.SortKey;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.key.Words;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.Vector;
import java.util.List;

/**
 * A row that is known to lie beyond a top-N, as does every row that sorts after it.
 *
 * @param row one row of a run
 */
record Cutoff(Batch row, List<SortKey> keys) {
    /** A quick first pass, which spares most rows the encoding of their keys. */
    Batch dropByFirstKey(Batch batch) {
        if (keys.isEmpty()) {
            return batch;
        }
        SortKey key = keys.get(0);
        Vector bound = row.column(key.column());
        if (!Words.fits(bound.type()) || bound.isNull(0)) {
            return batch;
        }
        Vector column = batch.column(key.column());
        long invert = key.descending() ? -1 : 0;
        long worst = Words.of(bound)[0] ^ invert;
        long[] words = Words.of(column);
        int[] kept = new int[batch.size()];
        int count = 0;
        for (int i = 0; i < kept.length; i++) {
            kept[count] = i;
            count += (words[i] ^ invert) <= worst || column.isNull(i) ? 1 : 0;
        }
        return Batches.select(batch, kept, count);
    }

    /** Takes rows that have their encoded keys. */
    Batch dropByWholeKey(Batch batch) {
        BytesVector worst = RunWriter.keysOf(row);
        BytesVector encoded = RunWriter.keysOf(batch);
        int[] kept = new int[batch.size()];
        int count = 0;
        for (int i = 0; i < kept.length; i++) {
            kept[count] = i;
            count += KeyEncoder.compare(encoded, i, worst, 0) < 0 ? 1 : 0;
        }
        return Batches.select(batch, kept, count);
    }

    /** What the first key of every row that is not beyond this one satisfies. */
    Filter toFilter(Field column) {
        SortKey key = keys.get(0);
        Object worst = row.column(key.column()).value(0);
        TypeKind kind = column.type().kind();
        if (worst == null || kind.isNested() || kind == TypeKind.VARIANT) {
            return Filter.TRUE;
        }
        Filter.Operator operator = key.descending() ? Filter.Operator.GREATER_OR_EQUAL : Filter.Operator.LESS_OR_EQUAL;
        return Filter.or(
                new Filter.Comparison(column, operator, worst),
                key.nullsFirst() ? new Filter.IsNull(column) : Filter.FALSE);
    }
}
