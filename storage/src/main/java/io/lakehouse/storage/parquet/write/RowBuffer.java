package io.lakehouse.storage.parquet.write;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchBuilder;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.DictionaryVector;
import io.lakehouse.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a row group that is still filling. Large batches are kept as they are. Small ones are copied together,
 * since each may keep a whole dictionary alive. Not thread-safe.
 */
final class RowBuffer {
    private static final int MIN_KEPT_ROWS = Batch.TARGET_SIZE / 4;

    private final List<DataType> types;
    private final List<Batch> batches = new ArrayList<>();
    private @Nullable BatchBuilder smallBatches;
    private int rowCount;
    private long keptBytes;
    private long copiedBytes;

    RowBuffer(List<DataType> types) {
        this.types = types;
    }

    int rowCount() {
        return rowCount;
    }

    /** The heap that the rows hold, or will hold once their dictionaries are expanded for encoding. */
    long bytes() {
        return keptBytes + copiedBytes;
    }

    void add(Batch batch) {
        rowCount += batch.size();
        if (batch.size() >= MIN_KEPT_ROWS) {
            sealSmallBatches();
            batches.add(batch);
            keptBytes += batch.columns().stream().mapToLong(RowBuffer::weigh).sum();
            return;
        }
        if (smallBatches == null) {
            smallBatches = new BatchBuilder(types, batch.size());
        }
        smallBatches.appendAll(batch);
        copiedBytes = smallBatches.retainedBytes();
        if (smallBatches.size() >= Batch.TARGET_SIZE) {
            sealSmallBatches();
        }
    }

    /** An encoded vector shares its entries with its neighbours, so it counts for its rows' share of them. */
    private static long weigh(Vector vector) {
        if (vector instanceof DictionaryVector encoded) {
            Vector entries = encoded.dictionary();
            return vector.size() * (Integer.BYTES + entries.retainedBytes() / Math.max(1, entries.size()));
        }
        return vector instanceof ConstantVector constant
                ? vector.size() * constant.single().retainedBytes()
                : vector.retainedBytes();
    }

    List<Batch> batches() {
        sealSmallBatches();
        return batches;
    }

    private void sealSmallBatches() {
        if (smallBatches != null) {
            batches.add(smallBatches.build());
            keptBytes += copiedBytes;
            copiedBytes = 0;
            smallBatches = null;
        }
    }
}
