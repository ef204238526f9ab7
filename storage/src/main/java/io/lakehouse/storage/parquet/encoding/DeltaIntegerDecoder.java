package io.lakehouse.storage.parquet.encoding;

import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import org.apache.parquet.format.Type;

/**
 * DELTA_BINARY_PACKED: a header with the first value, then blocks. A block has its smallest delta, the bit width of
 * each of its miniblocks, and the miniblocks, which hold each delta's excess over the smallest. Sums wrap around.
 */
final class DeltaIntegerDecoder implements ValueDecoder {
    private final Type type;
    private final ByteReader page;
    private final int miniblocksPerBlock;
    private final int miniblockSize;

    private int valuesLeft;
    private boolean atFirstValue = true;
    private long previous;

    private long smallestDelta;
    private int widthsStart;
    private int nextMiniblock;

    private int width;
    private int packedStart;
    private int packedIndex;
    private int packedCount;

    DeltaIntegerDecoder(Type type, ByteReader page) {
        this.type = type;
        this.page = page;
        int blockSize = page.readVarSize();
        miniblocksPerBlock = page.readVarSize();
        Damage.check(miniblocksPerBlock > 0 && blockSize >= miniblocksPerBlock, "a delta block has no miniblocks");
        miniblockSize = blockSize / miniblocksPerBlock;
        Damage.check(miniblockSize % BitPacking.GROUP == 0, "a delta miniblock does not end on a byte");
        valuesLeft = page.readVarSize();
        previous = page.readZigZag();
        nextMiniblock = miniblocksPerBlock;
    }

    /** A decoder of the 32-bit lengths at the start of a page. Moves {@code page} to what follows them. */
    static DeltaIntegerDecoder takeLengths(ByteReader page) {
        DeltaIntegerDecoder lengths = new DeltaIntegerDecoder(Type.INT32, page.duplicate());
        DeltaIntegerDecoder scout = new DeltaIntegerDecoder(Type.INT32, page);
        for (scout.valuesLeft--; scout.valuesLeft > 0; scout.valuesLeft -= scout.packedCount) {
            scout.startMiniblock();
        }
        return lengths;
    }

    @Override
    public Vector read(int count) {
        return type == Type.INT64
                ? new LongVector(DataType.BIGINT, count, readLongs(count), null)
                : new IntVector(DataType.INTEGER, count, readInts(count), null);
    }

    @Override
    public void skip(int count) {
        for (int left = count; left > 0; left -= Batch.TARGET_SIZE) {
            readLongs(Math.min(left, Batch.TARGET_SIZE));
        }
    }

    int[] readInts(int count) {
        long[] longs = readLongs(count);
        int[] ints = new int[count];
        for (int i = 0; i < count; i++) {
            ints[i] = (int) longs[i];
        }
        return ints;
    }

    private long[] readLongs(int count) {
        Damage.check(count <= valuesLeft, "a page has too few values");
        long[] values = new long[count];
        int done = 0;
        if (atFirstValue && count > 0) {
            atFirstValue = false;
            values[done++] = previous;
            valuesLeft--;
        }
        while (done < count) {
            if (packedIndex == packedCount) {
                startMiniblock();
            }
            int step = Math.min(count - done, packedCount - packedIndex);
            long value = previous;
            for (int i = 0; i < step; i++) {
                value += smallestDelta + BitPacking.getLong(page.array(), packedStart, width, packedIndex + i);
                values[done + i] = value;
            }
            previous = value;
            packedIndex += step;
            valuesLeft -= step;
            done += step;
        }
        return values;
    }

    private void startMiniblock() {
        if (nextMiniblock == miniblocksPerBlock) {
            smallestDelta = page.readZigZag();
            widthsStart = page.take(miniblocksPerBlock);
            nextMiniblock = 0;
        }
        width = page.array()[widthsStart + nextMiniblock++] & 0xFF;
        Damage.check(width <= Long.SIZE, "a bit width is above 64");
        packedIndex = 0;
        packedCount = Math.min(miniblockSize, valuesLeft);
        long needed = ((long) packedCount * width + 7) / Byte.SIZE;
        long padded = (long) miniblockSize * width / Byte.SIZE;
        // Some writers leave out the padding of the last miniblock.
        packedStart = page.take(Math.max(needed, Math.min(padded, page.remaining())));
    }
}
