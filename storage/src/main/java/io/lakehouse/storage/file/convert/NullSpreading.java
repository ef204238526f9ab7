package io.lakehouse.storage.file.convert;

import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.Vector;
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
        int[] sources = new int[rowCount + 1];
        int next = 0;
        for (int row = 0; row < rowCount; row++) {
            sources[row] = next;
            next += (int) (validity[row >>> 6] >>> row) & 1;
        }
        sources[rowCount] = next;
        if (values instanceof BytesVector bytes && bytes.validity() == null) {
            int[] offsets = bytes.offsets();
            for (int row = 0; row <= rowCount; row++) {
                sources[row] = offsets[sources[row]];
            }
            return new BytesVector(bytes.type(), rowCount, sources, bytes.data(), validity);
        }
        for (int row = rowCount - 1; sources[row] == next; row--) {
            sources[row] = 0;
        }
        return values.gather(sources, rowCount).masked(validity);
    }
}
