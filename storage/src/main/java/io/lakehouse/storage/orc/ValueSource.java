package io.lakehouse.storage.orc;

import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.file.convert.Conversion;
import io.lakehouse.storage.orc.stream.IntegerRuns;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.VectorBuilder;

/** The next values of a column. ORC stores nothing for a null, at any depth, so a parent asks only for what exists. */
@FunctionalInterface
interface ValueSource {
    Vector read(int count);

    default ValueSource andThen(Conversion conversion) {
        return count -> conversion.apply(read(count).flatten());
    }

    /** For a count that the file gives: memory grows only as the values really arrive. */
    default Vector readInSteps(DataType type, int count) {
        if (count <= Batch.TARGET_SIZE) {
            return read(count);
        }
        VectorBuilder values = VectorBuilder.create(type, Batch.TARGET_SIZE);
        while (values.size() < count) {
            values.appendAll(read(Math.min(Batch.TARGET_SIZE, count - values.size())));
        }
        return values.build();
    }

    /** The offsets of the next strings or lists. */
    static int[] readOffsets(IntegerRuns lengths, int count) {
        long[] sizes = lengths.read(count);
        int[] offsets = new int[count + 1];
        for (int i = 0; i < count; i++) {
            Damage.check(sizes[i] >= 0 && sizes[i] <= Integer.MAX_VALUE - offsets[i], "a length is out of range");
            offsets[i + 1] = offsets[i] + (int) sizes[i];
        }
        return offsets;
    }
}
