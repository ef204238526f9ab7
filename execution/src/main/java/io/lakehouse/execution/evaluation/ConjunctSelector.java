package io.lakehouse.execution.evaluation;

import io.lakehouse.storage.vector.Batch;
import java.util.List;

/** Applies the terms of an AND in order, each to the rows that passed those before it. */
final class ConjunctSelector implements Selector {
    private final List<Node> terms;

    ConjunctSelector(List<Node> terms) {
        this.terms = terms;
    }

    @Override
    public int select(Batch batch, int[] selected) {
        for (int row = 0; row < batch.size(); row++) {
            selected[row] = row;
        }
        return narrow(batch, selected, batch.size());
    }

    @Override
    public int select(Batch batch, int[] rows, int count, int[] selected) {
        System.arraycopy(rows, 0, selected, 0, count);
        return narrow(batch, selected, count);
    }

    private int narrow(Batch batch, int[] selected, int count) {
        Frame frame = Frame.of(batch);
        int remaining = count;
        for (int i = 0; i < terms.size() && remaining > 0; i++) {
            remaining = frame.select(terms.get(i), selected, remaining, selected);
        }
        return remaining;
    }
}
