package io.lakehouse.execution.window;

import io.lakehouse.storage.vector.Batch;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reaches any row of a segment, and keeps what it derived from the last two pages that it was on. */
final class PageCursor<T> {
    private final Segment segment;
    private final Function<Batch, T> derivation;
    private @Nullable Loaded<T> current;
    private @Nullable Loaded<T> previous;

    /** What was derived from the page that holds the rows from {@code from} up to {@code to}. */
    record Loaded<T>(T value, int from, int to) {
        boolean holds(int row) {
            return row >= from && row < to;
        }
    }

    PageCursor(Segment segment, Function<Batch, T> derivation) {
        this.segment = segment;
        this.derivation = derivation;
    }

    Loaded<T> at(int row) {
        if (current != null && current.holds(row)) {
            return current;
        }
        Loaded<T> found = previous != null && previous.holds(row) ? previous : load(segment.pageOf(row));
        previous = current;
        current = found;
        return found;
    }

    private Loaded<T> load(int page) {
        return new Loaded<>(derivation.apply(segment.read(page)), segment.firstRow(page), segment.firstRow(page + 1));
    }
}
