package io.lakehouse.storage.file.convert;

import static java.util.Objects.requireNonNull;

import io.lakehouse.storage.vector.Bits;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.ListVector;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Columnar files store only the values that are not null; vectors have a slot for every row. */
public final class NullSpreading {
    private NullSpreading() {}

    /** Puts the values, in order, into the rows that are set in {@code validity}, which are as many. */
    public static Vector spread(Vector values, long @Nullable [] validity, int rowCount) {
        if (validity == null || values.size() == rowCount) {
            return values;
        }
        if (values.size() == 0) {
            return ConstantVector.of(values.type(), null, rowCount);
        }
        int[] sources = valuesBefore(validity, rowCount);
        int[] offsets = null;
        if (values instanceof BytesVector bytes) {
            offsets = lookUp(bytes.offsets(), sources);
        } else if (values instanceof ListVector lists) {
            offsets = lookUp(lists.offsets(), sources);
        }
        // Null rows after the last value must still name one.
        for (int row = rowCount - 1; sources[row] == values.size(); row--) {
            sources[row] = 0;
        }
        if (offsets == null && !(values instanceof StructVector)) {
            return values.gather(sources, rowCount).masked(validity);
        }
        long[] own = values.validity();
        long[] combined = Bits.and(own == null ? null : Bits.gather(own, sources, rowCount), validity, rowCount);
        if (values instanceof StructVector struct) {
            List<Vector> children = struct.children().stream()
                    .map(child -> spread(child, validity, rowCount))
                    .toList();
            return new StructVector(values.type(), rowCount, children, combined);
        }
        return values instanceof BytesVector bytes
                ? new BytesVector(values.type(), rowCount, requireNonNull(offsets), bytes.data(), combined)
                : new ListVector(
                        values.type(), rowCount, requireNonNull(offsets), ((ListVector) values).elements(), combined);
    }

    /** For each row, and for the end, how many rows before it are not null. */
    private static int[] valuesBefore(long[] validity, int rowCount) {
        int[] counts = new int[rowCount + 1];
        int count = 0;
        for (int row = 0; row < rowCount; row++) {
            counts[row] = count;
            count += (int) (validity[row >>> 6] >>> row) & 1;
        }
        counts[rowCount] = count;
        return counts;
    }

    private static int[] lookUp(int[] table, int[] indexes) {
        int[] result = new int[indexes.length];
        for (int i = 0; i < result.length; i++) {
            result[i] = table[indexes[i]];
        }
        return result;
    }
}
