package io.lakehouse.storage.file;

import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.Vector;

/**
 * One column of one row group, from its first row onwards. Each call moves past exactly {@code rowCount} rows. Vectors
 * have the wanted field's type, may be encoded, and stay valid for ever. Used by one thread at a time.
 */
public interface ColumnReader {
    Vector read(int rowCount);

    /** Costs almost nothing until the next read, and pages that are skipped whole are never decompressed. */
    void skip(int rowCount);

    /**
     * Returns only some of the next rows.
     *
     * @param rows strictly ascending and below {@code rowCount} in its first {@code count} slots; neither changed nor
     *     kept
     */
    default Vector readSelected(int rowCount, int[] rows, int count) {
        Vector all = read(rowCount);
        return count == rowCount ? all : all.gather(rows, count);
    }

    /** The column of a field that a file lacks: its initial default, or null, in every row. */
    static ColumnReader absent(Field field) {
        Vector single =
                ConstantVector.of(field.type(), field.initialDefault(), 1).single();
        return new ColumnReader() {
            @Override
            public Vector read(int rowCount) {
                return new ConstantVector(single, rowCount);
            }

            @Override
            public void skip(int rowCount) {}
        };
    }
}
