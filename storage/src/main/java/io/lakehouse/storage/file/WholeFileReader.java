package io.lakehouse.storage.file;

import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.Vector;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the row groups of a file one after another. */
final class WholeFileReader implements BatchReader {
    private final DataFileReader file;
    private final List<Field> fields;
    private final Iterator<RowGroup> rowGroups;
    private @Nullable RowGroupReader current;
    private int rowsLeft;

    WholeFileReader(DataFileReader file, List<Field> fields) {
        this.file = file;
        this.fields = List.copyOf(fields);
        this.rowGroups = file.rowGroups().iterator();
    }

    @Override
    public @Nullable Batch next() {
        if (current == null || rowsLeft == 0) {
            close();
            if (!rowGroups.hasNext()) {
                return null;
            }
            RowGroup rowGroup = rowGroups.next();
            rowsLeft = rowGroup.rowCount();
            current = file.read(rowGroup, fields, RowRanges.all(rowsLeft));
        }
        int size = Math.min(rowsLeft, Batch.TARGET_SIZE);
        List<Vector> columns = new ArrayList<>(fields.size());
        for (int i = 0; i < fields.size(); i++) {
            columns.add(current.column(i).read(size));
        }
        rowsLeft -= size;
        return new Batch(columns, size);
    }

    @Override
    public void close() {
        if (current != null) {
            current.close();
            current = null;
        }
    }
}
