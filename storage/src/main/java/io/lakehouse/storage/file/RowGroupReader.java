package io.lakehouse.storage.file;

import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The wanted columns of one row group. Used by one thread at a time. */
public interface RowGroupReader extends AutoCloseable {
    /**
     * The reader of the field at this position in the request; always the same object. Columns move independently,
     * but should stay within a few batches of each other, since a row-oriented file buffers the difference.
     */
    ColumnReader column(int index);

    /** Hands buffers back for reuse. The column readers may not be used afterwards. */
    @Override
    void close();

    /**
     * For the formats' readers: adds the columns of absent fields, and the names of the file and column to failures.
     *
     * @param opener gives the reader of a field that the file stores
     */
    static RowGroupReader of(
            String location, List<Field> fields, Function<Field, Optional<ColumnReader>> opener, Runnable release) {
        List<ColumnReader> columns = new ArrayList<>(fields.size());
        for (Field field : fields) {
            try {
                ColumnReader reader = opener.apply(field).orElseGet(() -> ColumnReader.absent(field));
                columns.add(new NamedColumnReader(reader, location, field.name()));
            } catch (LakehouseException e) {
                throw Damage.locate(e, location, field.name());
            }
        }
        return new RowGroupReader() {
            @Override
            public ColumnReader column(int index) {
                return columns.get(index);
            }

            @Override
            public void close() {
                release.run();
            }
        };
    }
}
