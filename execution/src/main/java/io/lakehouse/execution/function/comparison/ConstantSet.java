package io.lakehouse.execution.function.comparison;

import io.lakehouse.execution.function.kernel.Invocation;
import io.lakehouse.execution.function.kernel.Kernel;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Bits;
import io.lakehouse.storage.vector.BooleanVector;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.DoubleVector;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.WideDecimalVector;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * {@code value IN (constants)} as a lookup in an open-addressing table. Each value is reduced to a 64-bit key: itself
 * if it fits, and otherwise a hash, in which case a match is confirmed against the item.
 */
public final class ConstantSet implements Kernel {
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;
    /** A sparse table makes most misses end at the first slot. */
    private static final int SLOTS_PER_ITEM = 8;

    private final Vector items;
    private final boolean hasNull;
    private final long[] itemKeys;
    /** The position of an item plus one; 0 in an empty slot. */
    private final int[] slots;

    private final int shift;

    /** The type must not {@linkplain NestedComparison#isNeededFor need a nested comparison}. */
    public ConstantSet(DataType type, List<@Nullable Object> values) {
        items = Vector.of(
                type, values.stream().filter(Objects::nonNull).distinct().toList());
        hasNull = values.stream().anyMatch(Objects::isNull);
        itemKeys = keys(items, items.size());
        slots = new int[Integer.highestOneBit(items.size() + 1) * SLOTS_PER_ITEM];
        shift = Long.numberOfLeadingZeros(slots.length - 1L);
        for (int item = 0; item < items.size(); item++) {
            int slot = firstSlot(itemKeys[item]);
            while (slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = item + 1;
        }
    }

    @Override
    public Vector apply(Invocation call) {
        int size = call.size();
        Vector values = call.flat(0);
        long[] keys = keys(values, size);
        long[] found = Bits.allClear(size);
        for (int row = 0; row < size; row++) {
            for (int slot = firstSlot(keys[row]); slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
                int item = slots[slot] - 1;
                if (itemKeys[item] == keys[row] && confirm(values, row, item)) {
                    Bits.set(found, row);
                    break;
                }
            }
        }
        // With a null among the items, a value that is not found might be that one.
        return call.booleanResult(found).masked(hasNull ? found : null);
    }

    private int firstSlot(long key) {
        return (int) ((key * MULTIPLIER) >>> shift);
    }

    private boolean confirm(Vector values, int row, int item) {
        if (values instanceof BytesVector bytes && items instanceof BytesVector wanted) {
            return Arrays.equals(
                    bytes.data(),
                    bytes.offsets()[row],
                    bytes.offsets()[row + 1],
                    wanted.data(),
                    wanted.offsets()[item],
                    wanted.offsets()[item + 1]);
        }
        if (values instanceof WideDecimalVector decimals && items instanceof WideDecimalVector wanted) {
            return decimals.high(row) == wanted.high(item);
        }
        return true;
    }

    private static long[] keys(Vector values, int size) {
        if (values instanceof LongVector longs) {
            return longs.values();
        }
        if (values instanceof WideDecimalVector decimals) {
            return decimals.low();
        }
        long[] keys = new long[size];
        if (values instanceof IntVector ints) {
            for (int row = 0; row < size; row++) {
                keys[row] = ints.values()[row];
            }
        } else if (values instanceof DoubleVector doubles) {
            for (int row = 0; row < size; row++) {
                // Adding zero turns the negative zero into the positive one.
                keys[row] = Double.doubleToLongBits(doubles.values()[row] + 0.0);
            }
        } else if (values instanceof BytesVector bytes) {
            for (int row = 0; row < size; row++) {
                keys[row] = hash(bytes.data(), bytes.offsets()[row], bytes.offsets()[row + 1]);
            }
        } else {
            for (int row = 0; row < size; row++) {
                keys[row] = ((BooleanVector) values).get(row) ? 1 : 0;
            }
        }
        return keys;
    }

    private static long hash(byte[] data, int from, int to) {
        long hash = 0;
        for (int i = from; i < to; i++) {
            hash = hash * 131 + data[i];
        }
        return hash;
    }
}
