package io.lakehouse.storage.bitmap;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.vector.Bits;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import org.roaringbitmap.BatchIterator;
import org.roaringbitmap.RoaringBitmap;

/** Row positions in one file. Threads may share a set once nobody changes it. */
public final class PositionSet {
    private static final long LOW_WORD = 0xFFFF_FFFFL;
    private static final int ITERATION_BATCH = 256;

    /** The low 32 bits of the positions, by their high 32 bits. */
    private final NavigableMap<Integer, RoaringBitmap> bitmaps = new TreeMap<>();

    /** Returns false if the position, which must not be negative, was there already. */
    public boolean add(long position) {
        return bitmap(high(position)).checkedAdd((int) position);
    }

    /** Adds the positions in a range of an array, none of them negative. Fastest if they ascend. */
    public void addAll(long[] positions, int from, int to) {
        int[] lows = new int[to - from];
        int next = from;
        while (next < to) {
            int high = high(positions[next]);
            int count = 0;
            for (; next < to && high(positions[next]) == high; next++) {
                lows[count++] = (int) positions[next];
            }
            bitmap(high).addN(lows, 0, count);
        }
    }

    public void addAll(PositionSet other) {
        other.bitmaps.forEach((high, bitmap) -> bitmap(high).or(bitmap));
    }

    /** A new set of the positions in either. */
    public PositionSet union(PositionSet other) {
        PositionSet union = new PositionSet();
        union.addAll(this);
        union.addAll(other);
        return union;
    }

    /** A new set of the positions that the other lacks. */
    public PositionSet minus(PositionSet other) {
        PositionSet difference = new PositionSet();
        bitmaps.forEach((high, bitmap) -> {
            RoaringBitmap rest = RoaringBitmap.andNot(bitmap, other.bitmaps.getOrDefault(high, new RoaringBitmap()));
            if (!rest.isEmpty()) {
                difference.bitmaps.put(high, rest);
            }
        });
        return difference;
    }

    /** Every position below {@code count}. */
    public static PositionSet below(long count) {
        PositionSet all = new PositionSet();
        for (long first = 0; first < count; first += LOW_WORD + 1) {
            all.bitmap(high(first)).add(0L, Math.min(count - first, LOW_WORD + 1));
        }
        return all;
    }

    public boolean contains(long position) {
        RoaringBitmap bitmap = bitmaps.get(high(position));
        return bitmap != null && bitmap.contains((int) position);
    }

    public boolean isEmpty() {
        return bitmaps.values().stream().allMatch(RoaringBitmap::isEmpty);
    }

    public long cardinality() {
        return bitmaps.values().stream()
                .mapToLong(RoaringBitmap::getLongCardinality)
                .sum();
    }

    /** How many of the positions are less than {@code end}. */
    public long countBelow(long end) {
        long count = 0;
        for (Map.Entry<Integer, RoaringBitmap> entry :
                bitmaps.headMap(high(end), true).entrySet()) {
            long lowEnd = entry.getKey() < high(end) ? LOW_WORD + 1 : end & LOW_WORD;
            count += entry.getValue().rangeCardinality(0, lowEnd);
        }
        return count;
    }

    /** Whether the set is exactly the positions below {@code count}. */
    public boolean isEverythingBelow(long count) {
        Map.Entry<Integer, RoaringBitmap> last = bitmaps.lastEntry();
        if (last == null || last.getValue().isEmpty()) {
            return count == 0 && isEmpty();
        }
        return cardinality() == count && position(last.getKey(), last.getValue().last()) == count - 1;
    }

    public long retainedBytes() {
        return bitmaps.values().stream()
                .mapToLong(RoaringBitmap::getLongSizeInBytes)
                .sum();
    }

    /** In ascending order. */
    public void forEach(LongConsumer action) {
        bitmaps.forEach((high, bitmap) -> {
            int[] lows = new int[ITERATION_BATCH];
            for (BatchIterator batches = bitmap.getBatchIterator(); batches.hasNext(); ) {
                int count = batches.nextBatch(lows);
                for (int i = 0; i < count; i++) {
                    action.accept(position(high, lows[i]));
                }
            }
        });
    }

    /** A plain bitmap of {@code count} bits in which bit {@code i} tells whether {@code from + i} is in the set. */
    public long[] toBits(long from, int count) {
        long[] bits = Bits.allClear(count);
        long end = from + count;
        bitmaps.subMap(high(from), true, high(end), true).forEach((high, bitmap) -> {
            BatchIterator batches = bitmap.getBatchIterator();
            if (high == high(from)) {
                batches.advanceIfNeeded((int) from);
            }
            int[] lows = new int[ITERATION_BATCH];
            while (batches.hasNext()) {
                int found = batches.nextBatch(lows);
                for (int i = 0; i < found; i++) {
                    long position = position(high, lows[i]);
                    if (position >= end) {
                        return;
                    }
                    Bits.set(bits, (int) (position - from));
                }
            }
        });
        return bits;
    }

    /**
     * Roaring's portable 64-bit form, little-endian: an 8-byte count, then for each ascending 4-byte key a 32-bit
     * bitmap.
     */
    public byte[] serialize() {
        Map<Integer, RoaringBitmap> compact = new TreeMap<>();
        int length = Long.BYTES;
        for (Map.Entry<Integer, RoaringBitmap> entry : bitmaps.entrySet()) {
            RoaringBitmap copy = entry.getValue().clone();
            copy.runOptimize();
            compact.put(entry.getKey(), copy);
            length += Integer.BYTES + copy.serializedSizeInBytes();
        }
        ByteBuffer buffer = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
        buffer.putLong(compact.size());
        compact.forEach((high, bitmap) -> bitmap.serialize(buffer.putInt(high)));
        return buffer.array();
    }

    /** Reads the form of {@link #serialize}, which must fill the range. Fails with {@code CORRUPT_DATA}. */
    public static PositionSet deserialize(byte[] bytes, int offset, int length) {
        try {
            return read(ByteBuffer.wrap(bytes, offset, length).order(ByteOrder.LITTLE_ENDIAN));
        } catch (IOException | RuntimeException e) {
            throw new LakehouseException(ErrorCode.CORRUPT_DATA, "The bitmap of deleted rows is damaged", e);
        }
    }

    private static PositionSet read(ByteBuffer buffer) throws IOException {
        PositionSet set = new PositionSet();
        int previous = -1;
        for (long left = buffer.getLong(); left != 0; left--) {
            int high = buffer.getInt();
            RoaringBitmap bitmap = new RoaringBitmap();
            bitmap.deserialize(buffer);
            if (high <= previous || !bitmap.validate()) {
                throw new IOException("Positions are out of order");
            }
            buffer.position(buffer.position() + bitmap.serializedSizeInBytes());
            set.bitmaps.put(high, bitmap);
            previous = high;
        }
        if (buffer.hasRemaining()) {
            throw new IOException("Bytes follow the last bitmap");
        }
        return set;
    }

    private RoaringBitmap bitmap(int high) {
        return bitmaps.computeIfAbsent(high, key -> new RoaringBitmap());
    }

    private static int high(long position) {
        return (int) (position >>> Integer.SIZE);
    }

    private static long position(int high, int low) {
        return (long) high << Integer.SIZE | (low & LOW_WORD);
    }
}
