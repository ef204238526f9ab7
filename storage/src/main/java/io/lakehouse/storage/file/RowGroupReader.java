package io.lakehouse.storage.file;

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
}
