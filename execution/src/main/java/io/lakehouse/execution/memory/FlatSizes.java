package io.lakehouse.execution.memory;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Layout;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.DictionaryVector;
import io.lakehouse.storage.vector.ListVector;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import java.util.function.Consumer;

/** Estimates the bytes that rows take once they are copied into flat vectors, without copying them. */
public final class FlatSizes {
    /** The size that a batch should stay within. */
    public static final long BATCH_BYTES = 4 << 20;

    private FlatSizes() {}

    /**
     * How many rows of a given size make a batch. For operators that repeat rows, and so could multiply a large one.
     */
    public static int batchRows(long rowBytes) {
        return (int) Math.max(1, Math.min(Batch.TARGET_SIZE, BATCH_BYTES / Math.max(1, rowBytes)));
    }

    /** Hands on a batch in pieces that stay within a size once flat, or are single rows. */
    public static void split(Batch batch, long maxBytes, Consumer<Batch> pieces) {
        if (batch.size() > 1 && (batch.size() > 2 * Batch.TARGET_SIZE || of(batch) > maxBytes)) {
            int half = batch.size() / 2;
            split(batch.slice(0, half), maxBytes, pieces);
            split(batch.slice(half, batch.size() - half), maxBytes, pieces);
        } else if (batch.size() > 0) {
            pieces.accept(batch);
        }
    }

    /** At least the size of the strings and nested values of any one row. */
    public static long widestRow(Batch batch) {
        long bytes = 0;
        for (Vector column : batch.columns()) {
            bytes += widestValue(column);
        }
        return bytes;
    }

    /** Whether values of a type differ in size. */
    public static boolean varies(DataType type) {
        return type.layout() == Layout.BYTES || type.kind().isNested();
    }

    private static long widestValue(Vector vector) {
        if (vector instanceof ConstantVector constant) {
            return of(constant.single());
        }
        if (!varies(vector.type())) {
            return 0;
        }
        long widest = 0;
        for (int row = 0; row < vector.size(); row++) {
            widest = Math.max(widest, contentBytes(vector, row, row + 1));
        }
        return widest;
    }

    public static long of(Batch batch) {
        long bytes = 0;
        for (Vector column : batch.columns()) {
            bytes += of(column);
        }
        return bytes;
    }

    public static long of(Vector vector) {
        return of(vector, 0, vector.size());
    }

    /** The size of the rows from {@code from} up to {@code to}. */
    public static long of(Vector vector, int from, int to) {
        long count = (long) to - from;
        if (vector instanceof ConstantVector constant) {
            return count * of(constant.single());
        }
        return switch (vector.type().layout()) {
            case BOOLEAN -> count;
            case INT -> count * Integer.BYTES;
            case LONG, DOUBLE -> count * Long.BYTES;
            case WIDE_DECIMAL -> count * 2 * Long.BYTES;
            case BYTES, LIST, STRUCT -> count * Integer.BYTES + contentBytes(vector, from, to);
        };
    }

    private static long contentBytes(Vector vector, int from, int to) {
        if (vector instanceof BytesVector strings) {
            return (long) strings.offsets()[to] - strings.offsets()[from];
        }
        if (vector instanceof ListVector lists) {
            return of(lists.elements(), lists.offsets()[from], lists.offsets()[to]);
        }
        long bytes = 0;
        if (vector instanceof DictionaryVector encoded) {
            int[] codes = encoded.codes();
            for (int row = from; row < to; row++) {
                bytes += contentBytes(encoded.dictionary(), codes[row], codes[row] + 1);
            }
            return bytes;
        }
        for (Vector child : ((StructVector) vector).children()) {
            bytes += of(child, from, to);
        }
        return bytes;
    }
}
