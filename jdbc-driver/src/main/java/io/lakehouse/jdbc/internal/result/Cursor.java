package io.lakehouse.jdbc.internal.result;

import io.lakehouse.jdbc.internal.SqlErrors;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.work.LibraryThreadLocals;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A position in a stream of batches. One thread moves it; any thread may close it. */
final class Cursor {
    private static final Batch EMPTY = new Batch(List.of(), 0);

    private final BatchReader reader;
    private final @Nullable Vector[] flatColumns;
    private Batch batch = EMPTY;
    private @Nullable Batch upcoming;
    private boolean exhausted;
    private @Nullable Throwable failure;
    private int row = -1;
    private long rowNumber;

    Cursor(BatchReader reader, int columnCount) {
        this.reader = reader;
        this.flatColumns = new Vector[columnCount];
    }

    boolean advance() throws SQLException {
        if (row + 1 < batch.size()) {
            row++;
        } else {
            batch = EMPTY;
            row = -1;
            Arrays.fill(flatColumns, null);
            Batch next = peek();
            if (next == null) {
                return false;
            }
            batch = next;
            upcoming = null;
            row = 0;
        }
        rowNumber++;
        return true;
    }

    boolean hasMore() throws SQLException {
        return row + 1 < batch.size() || peek() != null;
    }

    boolean onRow() {
        return row >= 0;
    }

    /** The place of the current row in its columns. */
    int row() {
        return row;
    }

    /** How many rows have been reached. */
    long rowNumber() {
        return rowNumber;
    }

    Vector column(int index) {
        Vector flat = flatColumns[index];
        if (flat == null) {
            flat = batch.column(index).flatten();
            flatColumns[index] = flat;
        }
        return flat;
    }

    /** A stream that failed keeps failing, so that its end is never taken for the end of the rows. */
    private synchronized @Nullable Batch peek() throws SQLException {
        while (upcoming == null && !exhausted) {
            try {
                Batch next = reader.next();
                if (next == null) {
                    close();
                } else if (next.size() > 0) {
                    upcoming = next;
                }
            } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
                failure = e;
                close();
            } finally {
                LibraryThreadLocals.clear();
            }
        }
        if (failure != null) {
            throw SqlErrors.translate(failure);
        }
        return upcoming;
    }

    synchronized void close() {
        exhausted = true;
        reader.close();
    }
}
