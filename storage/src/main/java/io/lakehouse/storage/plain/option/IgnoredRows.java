package io.lakehouse.storage.plain.option;

import io.lakehouse.storage.error.LakehouseException;
import java.util.Optional;

/** The rows that {@code ignore_errors} has left out of one statement. Thread-safe. */
public final class IgnoredRows {
    private long count;
    private String example = "";

    public synchronized void add(LakehouseException reason) {
        if (count++ == 0) {
            example = String.valueOf(reason.getMessage());
        }
    }

    /** For a statement that starts over. */
    public synchronized void clear() {
        count = 0;
    }

    /** What to tell the user, if any row was left out. */
    public synchronized Optional<String> warning() {
        if (count == 0) {
            return Optional.empty();
        }
        String rows = count == 1 ? "1 row: " : count + " rows, such as ";
        return Optional.of("ignore_errors left out " + rows + example);
    }
}
