package io.lakehouse.storage.file;

import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.vector.Vector;

/** Puts the names of the file and the column into the failures of a format's own reader. */
record NamedColumnReader(ColumnReader reader, String location, String column) implements ColumnReader {
    @Override
    public Vector read(int rowCount) {
        try {
            return reader.read(rowCount);
        } catch (LakehouseException e) {
            throw Damage.locate(e, location, column);
        }
    }

    @Override
    public Vector readSelected(int rowCount, int[] rows, int count) {
        try {
            return reader.readSelected(rowCount, rows, count);
        } catch (LakehouseException e) {
            throw Damage.locate(e, location, column);
        }
    }

    @Override
    public void skip(int rowCount) {
        reader.skip(rowCount);
    }
}
